#include "core/learners/distillation.hpp"

#include "core/base/random.hpp"
#include "core/data/exact_sum.hpp"
#include "core/engine/memory/partitioner.hpp"
#include "core/engine/memory/redistributor.hpp"
#include "core/learners/estimates.hpp"
#include "core/learners/grow_in_memory.hpp"
#include "core/prune/cost_complexity.hpp"

namespace dt {
namespace {

constexpr std::size_t halvings = 12;
constexpr double worthwhile = 0.95;   // a share of the pruned tree's held-out squared error
constexpr double nearly_exact = 1e-2; // a share of the root's squared error
constexpr std::size_t few_leaves = 8;

double prediction(const GrownTree& tree, const Dataset& data, Row row) {
    NodeId node = 0;
    for (NodeId next = 0; next != no_node;
         next = tree[node].is_leaf() ? no_node : child_for(tree, tree[node], data, row)) {
        node = next;
    }
    return tree[node].stats.mean;
}

// Averages each row's predictions over all trees, and over the trees that held the row out.
class Average {
public:
    explicit Average(const Dataset& data)
        : data_(data), all_(data.schema.rows, 0), held_out_(data.schema.rows, Mean{0, 0}) {}

    void add(const GrownTree& tree, std::span<const Folds::Part> held_out, const Workers& workers) {
        Buffer<double> predictions(all_.size());
        for (Row row = 0; row < all_.size(); ++row) {
            workers.checkpoint();
            predictions[row] = prediction(tree, data_, row);
            all_[row] += predictions[row] / (2 * halvings);
        }
        for (const auto& [row, amount] : held_out) {
            const double weight = data_.schema.weights.real(amount);
            held_out_[row] = {held_out_[row].sum + weight * predictions[row],
                              held_out_[row].weight + weight};
        }
    }

    // The squared error is that of the scaled target, as a node's is.
    [[nodiscard]] double held_out_error() const {
        ExactSum error(4 * data_.schema.real_weight());
        for (Row row = 0; row < all_.size(); ++row) {
            const auto [sum, weight] = held_out_[row];
            const double miss = (sum / weight - data_.numbers[row]) / data_.schema.numbers.spread;
            error.add(weight / halvings * miss * miss);
        }
        return error.value();
    }

    // The table with the average for its target. It shares the original's codes.
    [[nodiscard]] Dataset as_target() const {
        Dataset smoothed = data_.with_numbers(all_);
        smoothed.schema.numbers = scale_for(all_, data_.weights, data_.schema.weights);
        return smoothed;
    }

private:
    struct Mean {
        double sum;
        double weight;
    };

    const Dataset& data_;
    Buffer<double> all_;
    Buffer<Mean> held_out_;
};

// The tree's nodes predict the mean of the average, and report their error on the real target.
GrownTree distilled_tree(const Dataset& smoothed, double cp, const Dataset& data,
                         const Policy& policy, Workers& workers) {
    const Policy smoothed_policy(policy.options, smoothed.schema, {});
    GrownTree tree = grow_in_memory(smoothed, smoothed.weights, smoothed_policy, workers);
    keep_only(tree, PruningPath(tree, smoothed_policy).at(cp));

    count_errors_on(data, tree, policy, workers);
    return tree;
}

} // namespace

GrownTree prune_or_distil(GrownTree plain, const Dataset& data, const Policy& policy,
                          Workers& workers) {
    if (plain.front().is_leaf() || data.schema.real_weight() < 2) {
        return plain;
    }
    const PruningPath path(plain, policy);
    Validation validation(path, data);
    // The earliest rows are never held out, so they would have no average to learn from.
    if (data.schema.has_times()) {
        const Folds periods(data, halvings, policy.options.seed, workers);
        for (std::size_t fold = 0; fold < periods.count(); ++fold) {
            validation.add(grow_in_memory(data, periods.outside(fold), policy, workers),
                           periods.inside(fold), workers);
        }
        keep_only(plain, path.at(validation.best().first));
        return plain;
    }
    Average average(data);
    for (std::size_t halving = 0; halving < halvings; ++halving) {
        const Folds halves(data, 2, draw(policy.options.seed, halving), workers);
        for (std::size_t half = 0; half < halves.count(); ++half) {
            const GrownTree tree = grow_in_memory(data, halves.outside(half), policy, workers);
            const Buffer<Folds::Part> held_out = halves.inside(half);
            validation.add(tree, held_out, workers);
            average.add(tree, held_out, workers);
        }
    }

    // Where a few splits leave next to no error, averaging could only blur their exact values.
    const double root_error = plain.front().stats.squared_error;
    const bool is_exact = path.leaves_to_leave(nearly_exact) <= few_leaves;
    const auto [cp, saving] = validation.best();
    if (is_exact || average.held_out_error() >= worthwhile * (root_error - saving / halvings)) {
        keep_only(plain, path.at(cp));
        return plain;
    }
    // The average has little noise left to prune, but on many rows its finest detail is not worth
    // the leaves.
    const double most_cp = std::clamp(1e-7 * data.schema.real_weight(), 2e-4, 5e-4);
    // A price a little above the best one costs next to nothing, and saves a tenth of the leaves.
    return distilled_tree(average.as_target(), std::min(1.25 * cp, most_cp), data, policy, workers);
}

} // namespace dt
