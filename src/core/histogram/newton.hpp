// Second-order boosting: what a group of rows should add to its margin, and the loss that saves.
//
// With G the sum of the rows' negative gradients and H that of their hessians, adding v lowers the
// loss by about v G - v^2 (H + l2) / 2. Savings here are twice that, like a squared error.
#pragma once

#include <algorithm>
#include <cmath>

#include "core/histogram/layout.hpp"

namespace dt {

// Each side of a split needs this much, since rows with less are as good as fitted.
constexpr double least_hessian = 1e-3;

// Monotone constraints keep the steps of a node and of all below it within these bounds.
struct StepBounds {
    double lowest = -HUGE_VAL;
    double highest = HUGE_VAL;
};

// What a node would add to its margin, before the learning rate.
struct NewtonStep {
    double value = 0;
    StepBounds bounds;
};

// The fixed-point scales of a tree's gradients and hessians, and its regularisation.
struct Newton {
    FixedPoint gradients;
    FixedPoint hessians;
    double l2 = 0;
    double dispersion = 1;     // A sum of gradients varies by this times the sum of hessians.
    bool is_quantized = false; // The scales are those of a QuantizedGradient.

    [[nodiscard]] double step(Entries sums, StepBounds bounds) const {
        return std::clamp(gradients.real(amount_in(sums, gradient_statistic)) /
                              (hessians.real(amount_in(sums, hessian_statistic)) + l2),
                          bounds.lowest, bounds.highest);
    }
};

} // namespace dt
