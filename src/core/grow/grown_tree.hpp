// A tree while it is grown and pruned.
#pragma once

#include "core/base/segmented_vector.hpp"
#include "core/base/text.hpp"
#include "core/grow/category_effects.hpp"
#include "core/grow/split.hpp"
#include "core/histogram/newton.hpp"
#include "core/model/model.hpp"

namespace dt {

// What is known of the rows at a node.
struct NodeStats {
    SmallBuffer<Entry> sums; // as in Sums
    Amount weight = 0;
    std::uint64_t cases = 0; // rows, and parts of rows

    // These serve regression. The squared error is that of the scaled target.
    double mean = 0;
    double squared_error = 0;
    bool is_constant = false;

    NewtonStep step = {}; // Only boosting sets it.
    // A split on many categories leaves those that are alike, so a second one on the same feature
    // could not find their prior again.
    std::optional<std::pair<FeatureId, Prior>> prior = {};
    std::vector<double> probabilities = {}; // These are set last, as in Outcome.

    [[nodiscard]] SmallVector<ClassWeight> classes(FixedPoint unit) const {
        SmallVector<ClassWeight> present;
        present.reserve(sums.size());
        for (const Entry& sum : sums) {
            present.push_back({sum.statistic, unit.real(sum.amount)});
        }
        return present;
    }

    [[nodiscard]] double exposure(const Schema& schema) const {
        return std::max(1e-29, schema.weights.real(weight) * schema.exposure_unit);
    }
    [[nodiscard]] double rate(const Schema& schema) const {
        return shrunk_rate(mean * exposure(schema), exposure(schema), schema.numbers.centre);
    }

    [[nodiscard]] Outcome outcome(const Schema& schema) const {
        if (schema.target.loss.is_poisson()) {
            constexpr int digits = 12; // The events were counted in fixed point.
            return {to_digits(exposure(schema), digits),
                    {},
                    to_digits(rate(schema), digits),
                    to_digits(schema.numbers.unscaled_square(squared_error) * schema.exposure_unit,
                              digits),
                    {},
                    to_digits(mean * exposure(schema), digits - 2)};
        }
        const double real_weight = schema.weights.real(weight);
        return schema.target.task == Task::Regression
                   ? Outcome{real_weight, {}, mean, schema.numbers.unscaled_square(squared_error)}
                   : Outcome{real_weight, classes(schema.weights), 0, 0, probabilities};
    }

    // The weight outside the heaviest class.
    [[nodiscard]] Amount minority() const {
        Amount heaviest = 0;
        for (const Entry& sum : sums) {
            heaviest = std::max(heaviest, sum.amount);
        }
        return weight - heaviest;
    }
};

struct GrownNode {
    NodeStats stats;
    Split split;
    double gain = 0;
    double merit = 0; // Candidate explains these two.
    double reliability = 1;
    bool is_forced = false;
    SmallBuffer<NodeId> children; // one for each of the split's branches

    [[nodiscard]] bool is_leaf() const { return children.empty(); }

    // A split that the user asked for stays, whatever it is worth.
    void prune() {
        if (!is_forced) {
            children.clear();
        }
    }
};

// The root is first, and children come after their parents. Pruned nodes stay, unreachable.
using GrownTree = SegmentedVector<GrownNode>;

// Lists the nodes that are not pruned, each after its parent.
inline Buffer<NodeId> reachable_nodes(const GrownTree& tree) {
    Buffer<NodeId> reachable{0};
    for (std::size_t i = 0; i < reachable.size(); ++i) {
        const auto& children = tree[reachable[i]].children;
        reachable.insert(reachable.end(), children.begin(), children.end());
    }
    return reachable;
}

// Each child's sums are the entries of one value.
inline Histogram histogram_of_children(const GrownTree& tree, const GrownNode& node) {
    Histogram by_branch;
    for (Code branch = 0; branch < node.children.size(); ++branch) {
        for (const Entry& sum : tree[node.children[branch]].stats.sums) {
            by_branch.push_back({branch, sum.statistic, sum.amount});
        }
    }
    return by_branch;
}

} // namespace dt
