// What two-way splits of a node save in boosting, as in newton.hpp, for many splits at once.
#pragma once

#include "core/grow/policy.hpp"

namespace dt {

struct GradientPair {
    double gradient;
    double hessian;
};

// Sums are in their fixed-point units.
struct GradientSavings {
    GradientSavings(const NodeStats& node, const Newton& newton);

    // Given the sums of each split's low side, writes what its two sides save together, and returns
    // the most. A split that is not allowed saves minus infinity.
    double score(const double* gradients, const double* hessians, std::size_t count,
                 double* savings) const;

    GradientPair units;
    GradientPair all;
    StepBounds bounds;
    double l2;
    double whole; // The node saves this much without a split.

    GradientPair already_low{}; // It is added to every low side.
    double direction = 0;       // The high side's step may not lie against it.
};

} // namespace dt
