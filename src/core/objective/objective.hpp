// A loss that boosting minimises. Each loss is one file of this folder.
//
// A margin is a row's sum of the trees so far, before the link. "Gradient" means the negative
// gradient of a row's loss by its margin, so it points the way in which the margin should move.
#pragma once

#include <memory>
#include <span>
#include <unordered_map>

#include "core/data/dataset.hpp"
#include "core/data/exact_sum.hpp"
#include "core/model/model.hpp"
#include "core/options/options.hpp"

namespace dt {

class Margins;

// The starting margins are computed from this. The parts of a table may be added in any order.
struct TargetSummary {
    TargetSummary(const Schema& schema, bool without_dominant_rows);
    void add(const Dataset& data, std::span<const Row> some);

    bool skips_dominant_rows;
    std::uint64_t rows = 0;
    std::vector<Amount> weights; // There is one for each class, or one in all for a number.
    ExactSum scaled_sum;         // It adds up the weight times the scaled number.

    // For a loss that is about quantiles, this has the weight of each number, rounded.
    std::unordered_map<double, Amount> by_number;
    double origin; // The numbers are taken relative to it.

    [[nodiscard]] double quantile(double share) const;
    // It is the median distance from the median or, where most numbers are equal, the mean one.
    [[nodiscard]] double typical_deviation() const;
};

// Gradients, hessians and losses are unweighted, since the caller applies the rows' weights.
// Several threads may ask for them at once.
class Objective {
public:
    // `class_weights` are empty, or multiply the weights of each class's rows.
    Objective(const Schema& table, std::vector<double> class_weights)
        : schema(table), class_weights_(std::move(class_weights)) {}
    virtual ~Objective() = default;

    [[nodiscard]] virtual Link link() const = 0;

    // This comes before all that follows.
    virtual void adapt(const TargetSummary& /*summary*/) {}
    // The loss as the model keeps it.
    [[nodiscard]] virtual NumberLoss number_loss() const { return schema.target.loss; }

    // The margins at which every row starts, and those that the model stores as its base. They
    // differ where class weights shift the training but must not shift the predictions.
    [[nodiscard]] virtual std::vector<double> start(const TargetSummary& summary) const = 0;
    [[nodiscard]] virtual std::vector<double> base(std::vector<double> start) const {
        return start;
    }

    // Fills margins.gradients() and margins.hessians() for the rows from `first` up to `end`.
    virtual void find_gradients(Margins& margins, Row first, Row end) const = 0;

    // Early stopping goes by the weighted mean of the rows' losses, and reports it as this score.
    // For a numeric target the score is in the target's units. Lower must be better.
    [[nodiscard]] virtual double loss(const Margins& margins, Row row) const = 0;
    [[nodiscard]] virtual Score score(double mean_loss) const = 0;

    // Whether the variance of a row's gradient is its hessian, as under a likelihood that has no
    // scale of its own. Otherwise their ratio follows from the mean loss, now and at the start.
    [[nodiscard]] virtual bool has_unit_dispersion() const { return false; }
    [[nodiscard]] virtual double dispersion(double mean_loss, double /*at_start*/) const {
        return mean_loss;
    }

    // A node's Newton step, its gradients over its hessians, is kept within this size.
    [[nodiscard]] virtual double longest_step() const { return HUGE_VAL; }

    // What a node adds to its margin, given its step times the learning rate.
    [[nodiscard]] virtual double leaf_value(double step) const { return step; }

    [[nodiscard]] double class_weight(std::size_t label) const {
        return class_weights_.empty() ? 1 : class_weights_[label];
    }
    [[nodiscard]] bool has_class_weights() const { return !class_weights_.empty(); }

    const Schema& schema;
    double heaviest_row = HUGE_VAL; // No row counts for more.

private:
    std::vector<double> class_weights_;
};

std::unique_ptr<Objective> make_objective(const Schema& schema,
                                          const std::vector<double>& class_weights);

std::unique_ptr<Objective> squared_error(const Schema& schema);
std::unique_ptr<Objective> absolute_error(const Schema& schema);
std::unique_ptr<Objective> huber_loss(const Schema& schema);
std::unique_ptr<Objective> quantile_loss(const Schema& schema);
std::unique_ptr<Objective> poisson_loss(const Schema& schema);
std::unique_ptr<Objective> gamma_loss(const Schema& schema);
std::unique_ptr<Objective> tweedie_loss(const Schema& schema);
std::unique_ptr<Objective> log_loss(const Schema& schema, const std::vector<double>& class_weights);

} // namespace dt
