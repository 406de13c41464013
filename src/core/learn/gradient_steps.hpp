// What a boosted tree's nodes would add to the margins.
#pragma once

#include <span>

#include "core/learn/grown_tree.hpp"

namespace dt {

// Where a class is nearly certain, Newton's step is far too long.
inline StepBounds widest_steps(const Schema& schema) {
    const double longest = schema.target.task == Task::Regression ? HUGE_VAL : 10;
    return {-longest, longest};
}

// Completes the totals of siblings, which have their sums, within their parent's bounds. Under a
// monotone `direction`, all below one side stays on its own side of the middle between their steps.
inline void set_steps(std::span<Totals> siblings, StepBounds bounds, int direction,
                      const Newton& newton) {
    for (Totals& totals : siblings) {
        totals.bounds = bounds;
    }
    if (direction != 0) {
        const double middle =
            (newton.step(siblings[0].sums, bounds) + newton.step(siblings[1].sums, bounds)) / 2;
        siblings[direction > 0 ? 0 : 1].bounds.highest = middle;
        siblings[direction > 0 ? 1 : 0].bounds.lowest = middle;
    }
    // What a node's own step would save stands in for its error: rounding is relative to that.
    for (Totals& totals : siblings) {
        totals.mean = newton.step(totals.sums, totals.bounds);
        totals.squared_error =
            1e3 *
            std::abs(totals.mean * newton.gradients.real(amount_in(totals.sums, gradient_slot)));
    }
}

} // namespace dt
