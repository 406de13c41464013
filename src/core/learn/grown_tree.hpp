// A tree while it is grown and pruned.
#pragma once

#include "core/frequency/newton.hpp"
#include "core/learn/test.hpp"
#include "core/model/model.hpp"

namespace dt {

// What is known of the rows at a node.
struct Totals {
    Sums sums;
    Amount weight = 0;
    std::uint64_t cases = 0; // rows, and parts of rows

    // For regression. The squared error is of the scaled target.
    double mean = 0;
    double squared_error = 0;
    bool is_constant = false;

    StepBounds bounds = {}; // for boosting

    [[nodiscard]] OftenTwo<ClassWeight> classes(FixedPoint unit) const {
        OftenTwo<ClassWeight> present;
        present.reserve(sums.size());
        for (const Cell& sum : sums) {
            present.push_back({sum.slot, unit.real(sum.amount)});
        }
        return present;
    }

    [[nodiscard]] Outcome outcome(const Schema& schema) const {
        const double real_weight = schema.weights.real(weight);
        return schema.target.task == Task::Regression || sums.empty()
                   ? Outcome{real_weight, {}, mean, schema.numbers.unscaled_square(squared_error)}
                   : Outcome{real_weight, classes(schema.weights)};
    }

    // The weight outside the heaviest class.
    [[nodiscard]] Amount minority() const {
        Amount heaviest = 0;
        for (const Cell& sum : sums) {
            heaviest = std::max(heaviest, sum.amount);
        }
        return weight - heaviest;
    }
};

struct GrownNode {
    Totals totals;
    Test test;
    double gain = 0;
    double merit = 0;        // see Candidate
    Buffer<NodeId> children; // one for each of the test's branches

    [[nodiscard]] bool is_leaf() const { return children.empty(); }
};

// The root is first, and children come after their parents. Pruned nodes stay, unreachable.
using GrownTree = Buffer<GrownNode>;

} // namespace dt
