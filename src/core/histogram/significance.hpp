// Significance tests of whether a histogram's values tell anything about the target.
#pragma once

#include "core/data/number_scale.hpp"
#include "core/histogram/scorer.hpp"

namespace dt {

struct ChiSquare {
    double statistic = 0;
    double degrees_of_freedom = 0; // counting only the values and classes present

    [[nodiscard]] double p() const;

    // The natural logarithm stays finite where p underflows, as it does on a million rows.
    [[nodiscard]] double log_p() const;
};

// Computes Pearson's statistic over the known values.
ChiSquare chi_square(const SplitHistogram& histogram, const Scorer& scorer);

// Returns log p of the F test that the known values have equal means. It needs sums of squares.
double f_test_log_p(const SplitHistogram& histogram, FixedPoint unit, const NumberScale& scale);

} // namespace dt
