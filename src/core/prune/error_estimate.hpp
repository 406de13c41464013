// C4.5's pessimistic estimate of the errors that a leaf will make on new rows.
#pragma once

#include "core/grow/policy.hpp"

namespace dt {

class ErrorEstimate {
public:
    explicit ErrorEstimate(double confidence);

    // The upper confidence limit of the errors.
    [[nodiscard]] double of(Policy::Risk risk) const;

    // The simpler tree is taken unless it is expected to be worse by this much.
    static constexpr double margin = 0.1 + j48_tolerance;
    static bool is_no_worse(double simpler, double other) { return simpler < other + margin; }

private:
    [[nodiscard]] double of_rows(double weight, double errors) const;
    [[nodiscard]] double extra(double weight, double errors) const;

    double confidence_;
    double z_;
};

} // namespace dt
