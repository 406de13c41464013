// C4.5's pessimistic estimate of the errors that a leaf will make on new rows.
#pragma once

#include "core/learn/grown_tree.hpp"

namespace dt {

class ErrorEstimate {
public:
    ErrorEstimate(double confidence, FixedPoint unit);

    // The upper confidence limit of the errors, given `errors` in `weight` rows.
    [[nodiscard]] double of(double weight, double errors) const;
    [[nodiscard]] double of_leaf(const Totals& totals) const {
        return of(unit_.real(totals.weight), unit_.real(totals.minority()));
    }

    // The simpler tree is taken unless it is expected to be clearly worse.
    static bool is_no_worse(double simpler, double other) { return simpler < other + 0.1 + 1e-6; }

private:
    [[nodiscard]] double extra(double weight, double errors) const;

    double confidence_;
    double z_;
    FixedPoint unit_;
};

} // namespace dt
