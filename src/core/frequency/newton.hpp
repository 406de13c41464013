// Second-order boosting: what a group of rows should add to its margin, and the loss that saves.
//
// With G the sum of the rows' negative gradients and H that of their hessians, adding v lowers the
// loss by about v G - v^2 (H + l2) / 2. Savings here are twice that, like a squared error.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>

#include "core/frequency/statistic.hpp"

namespace dt {

// Of the steps of a node and all below it.
struct StepBounds {
    double lowest = -HUGE_VAL;
    double highest = HUGE_VAL;
};

struct Newton {
    FixedPoint gradients;
    FixedPoint hessians;
    double l2 = 0;

    [[nodiscard]] double step(Cells sums, StepBounds bounds) const {
        return std::clamp(gradients.real(amount_in(sums, gradient_slot)) /
                              (hessians.real(amount_in(sums, hessian_slot)) + l2),
                          bounds.lowest, bounds.highest);
    }
};

// What holds for the splits of one node on one feature.
struct SplitTerms {
    StepBounds bounds;
    int direction = 0;   // in which the step must go from the low side to the high, if any
    double extra_l2 = 0; // for the two sides
};

// A sweep, as in sweep.hpp. A cut that is not allowed saves minus infinity.
class GradientSweep {
public:
    GradientSweep(Cells sums, const Newton& newton, SplitTerms terms)
        : newton_(newton), terms_(terms) {
        for (const Cell& cell : sums) {
            all_[cell.slot] = cell.amount;
        }
        whole_ = side(all_[gradient_slot], all_[hessian_slot], 0).saving;
    }

    void move_low(const Cell& cell) { low_[cell.slot] += cell.amount; }

    [[nodiscard]] Amount low_weight() const { return low_[weight_slot]; }
    [[nodiscard]] Amount high_weight() const { return all_[weight_slot] - low_[weight_slot]; }
    [[nodiscard]] Amount low_rows() const { return low_weight(); }
    [[nodiscard]] Amount high_rows() const { return high_weight(); }

    [[nodiscard]] double saving() const {
        constexpr double least_hessian = 1e-3; // below it, the rows are as good as fitted
        const Amount high_hessian = all_[hessian_slot] - low_[hessian_slot];
        const Side low = side(low_[gradient_slot], low_[hessian_slot], terms_.extra_l2);
        const Side high =
            side(all_[gradient_slot] - low_[gradient_slot], high_hessian, terms_.extra_l2);
        const bool is_allowed =
            newton_.hessians.real(std::min(low_[hessian_slot], high_hessian)) >= least_hessian &&
            (high.step - low.step) * terms_.direction >= 0;
        return is_allowed ? low.saving + high.saving - whole_ : -HUGE_VAL;
    }

private:
    struct Side {
        double step;
        double saving;
    };
    [[nodiscard]] Side side(Amount gradient, Amount hessian, double extra_l2) const {
        const double pull = newton_.gradients.real(gradient);
        const double stiffness = newton_.hessians.real(hessian) + newton_.l2 + extra_l2;
        const double step =
            std::min(std::max(pull / stiffness, terms_.bounds.lowest), terms_.bounds.highest);
        return {step, step * (2 * pull - step * stiffness)};
    }

    Newton newton_;
    SplitTerms terms_;
    std::array<Amount, 3> all_{}; // by slot
    std::array<Amount, 3> low_{};
    double whole_ = 0;
};

} // namespace dt
