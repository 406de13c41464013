// Second-order boosting: what a group of rows should add to its margin, and the loss that saves.
//
// With G the sum of the rows' negative gradients and H that of their hessians, adding v lowers the
// loss by about v G - v^2 (H + l2) / 2. Savings here are twice that, like a squared error.
#pragma once

#include <algorithm>
#include <array>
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

// The constraints and regularisation for one node's splits on a categorical feature.
struct SplitTerms {
    StepBounds bounds;
    double extra_l2 = 0; // added to l2 for the two sides, but not for the node
};

// This works like the sweeps in sweep.hpp. A cut that is not allowed saves minus infinity.
class GradientSweep {
public:
    GradientSweep(Entries sums, const Newton& newton, SplitTerms terms)
        : newton_(newton), terms_(terms) {
        for (const Entry& entry : sums) {
            all_[entry.statistic] = entry.amount;
        }
        whole_ = side(all_[gradient_statistic], all_[hessian_statistic], 0);
    }

    void move_low(const Entry& entry) { low_[entry.statistic] += entry.amount; }

    [[nodiscard]] Amount low_weight() const { return low_[weight_statistic]; }
    [[nodiscard]] Amount high_weight() const {
        return all_[weight_statistic] - low_[weight_statistic];
    }
    [[nodiscard]] Amount low_rows() const { return low_weight(); }
    [[nodiscard]] Amount high_rows() const { return high_weight(); }

    [[nodiscard]] double saving() const {
        const Amount high_hessian = all_[hessian_statistic] - low_[hessian_statistic];
        const double low = side(low_[gradient_statistic], low_[hessian_statistic], terms_.extra_l2);
        const double high = side(all_[gradient_statistic] - low_[gradient_statistic], high_hessian,
                                 terms_.extra_l2);
        const bool is_allowed =
            newton_.hessians.real(std::min(low_[hessian_statistic], high_hessian)) >= least_hessian;
        return is_allowed ? low + high - whole_ : -HUGE_VAL;
    }

private:
    [[nodiscard]] double side(Amount gradient, Amount hessian, double extra_l2) const {
        const double gradient_sum = newton_.gradients.real(gradient);
        const double hessian_sum = newton_.hessians.real(hessian) + newton_.l2 + extra_l2;
        const double step = std::min(std::max(gradient_sum / hessian_sum, terms_.bounds.lowest),
                                     terms_.bounds.highest);
        return step * (2 * gradient_sum - step * hessian_sum);
    }

    Newton newton_;
    SplitTerms terms_;
    std::array<Amount, 3> all_{}; // indexed by statistic
    std::array<Amount, 3> low_{};
    double whole_ = 0;
};

} // namespace dt
