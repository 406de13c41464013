// A tree while it is grown and pruned.
#pragma once

#include "core/grow/split.hpp"
#include "core/histogram/newton.hpp"
#include "core/model/model.hpp"

namespace dt {

// What is known of the rows at a node.
struct NodeStats {
    Sums sums;
    Amount weight = 0;
    std::uint64_t cases = 0; // rows, and parts of rows

    // These serve regression. The squared error is that of the scaled target.
    double mean = 0;
    double squared_error = 0;
    bool is_constant = false;

    NewtonStep step = {}; // Only boosting sets it.

    [[nodiscard]] SmallVector<ClassWeight> classes(FixedPoint unit) const {
        SmallVector<ClassWeight> present;
        present.reserve(sums.size());
        for (const Entry& sum : sums) {
            present.push_back({sum.statistic, unit.real(sum.amount)});
        }
        return present;
    }

    [[nodiscard]] Outcome outcome(const Schema& schema) const {
        const double real_weight = schema.weights.real(weight);
        return schema.target.task == Task::Regression
                   ? Outcome{real_weight, {}, mean, schema.numbers.unscaled_square(squared_error)}
                   : Outcome{real_weight, classes(schema.weights)};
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
    double merit = 0;        // see Candidate
    Buffer<NodeId> children; // one for each of the split's branches

    [[nodiscard]] bool is_leaf() const { return children.empty(); }
};

// The root is first, and children come after their parents. Pruned nodes stay, unreachable.
using GrownTree = Buffer<GrownNode>;

} // namespace dt
