// Learners reach their rows only through this interface. The rows may be in memory, behind passes
// over the source, or in a spool file, and the results are the same.
#pragma once

#include "core/engine/row_draws.hpp"
#include "core/engine/score.hpp"
#include "core/engine/value_weights.hpp"
#include "core/grow/policy.hpp"
#include "core/grow/pruning_bound.hpp"
#include "core/histogram/cases.hpp"
#include "core/objective/margins.hpp"

namespace dt {

// A grown tree, with what each of its nodes adds to the margin.
struct BoostedTree {
    GrownTree nodes;
    std::vector<double> values = {};
};

// Boosting's state for every row. Its functions are called in this order, from start_round() to
// end_round() in every round. `margin` says which of a row's margins is meant; under a softmax each
// class has one.
class BoostingRows {
public:
    virtual ~BoostingRows() = default;

    // Sums up the rows that are not held out.
    virtual void summarize(TargetSummary& summary) = 0;
    // Returns what end_round() does.
    virtual LossSums set_margins(std::span<const double> start) = 0;

    // Draws the round's rows, and finds their gradients.
    virtual GradientSizes start_round(std::size_t round) = 0;

    // These are called once for each margin. Each tree that grows at the same time has its own
    // `slot`, which numbers its scratch space.
    virtual GrownTree grow(std::size_t margin, const Policy& policy, std::size_t slot,
                           Workers& workers) = 0;
    virtual void add(std::size_t margin, BoostedTree tree, std::size_t slot, Workers& workers) = 0;

    // Returns the losses of the held-out rows or, if the run wants them, those of the training
    // rows.
    virtual LossSums end_round() = 0;

    // Says that the model will end with this round, unless it is called again.
    virtual void keep_margins() {}

    // Scores the held-out rows, or else all rows, by the margins that were kept. An engine that
    // keeps none returns nothing.
    virtual std::optional<ScoreSums> score(const Model& /*model*/) { return std::nullopt; }
};

class Engine {
public:
    // Within a part of the table, a Sampler draws one tree's bootstrap rows, and a LeftOutBy says
    // which trees were grown without a row.
    using Sampler = std::function<Cases(const Dataset&, const RowDraws&)>;
    using LeftOutBy = std::function<LeftOut(const Dataset&, const RowDraws&)>;

    virtual ~Engine() = default;

    [[nodiscard]] virtual const Schema& schema() const = 0;
    [[nodiscard]] virtual bool has_weights() const = 0;
    [[nodiscard]] virtual NodeStats class_stats() const = 0;

    // It is null unless all rows are in memory. Only then may several trees grow at the same time.
    [[nodiscard]] virtual const Dataset* dataset() const { return nullptr; }

    // Without a sampler these use all rows, and without `left_out` all trees.
    virtual GrownTree grow(const Policy& policy, PruningBound& bound, const Sampler& sampler,
                           Workers& workers) = 0;
    virtual ScoreSums score(const Model& model, const LeftOutBy& left_out, Workers& workers) = 0;

    // An engine that never sees the rows knows them only after it has grown a tree.
    virtual ValueWeights value_weights(Workers& workers) = 0;

    // It is null without groups and times, and for an engine that never sees the rows.
    virtual std::shared_ptr<const Blocks> blocks() { return nullptr; }

    // Ensembles need these, which keep state for each row. draw_rows() must precede any sampling.
    virtual void draw_rows(std::uint64_t seed, const Workers& workers) = 0;
    virtual std::unique_ptr<BoostingRows>
    start_boosting(const Objective& objective, const Options& options, Workers& workers) = 0;
};

} // namespace dt
