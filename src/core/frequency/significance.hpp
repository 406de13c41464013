// Tests of whether a table's values tell anything about the target.
#pragma once

#include "core/data/number_scale.hpp"
#include "core/frequency/scorer.hpp"

namespace dt {

struct ChiSquare {
    double statistic = 0;
    double degrees_of_freedom = 0; // counting only the values and classes present

    [[nodiscard]] double p() const;

    // Natural, and finite also where p underflows, as it does on a million rows.
    [[nodiscard]] double log_p() const;
};

// Pearson's, over the known values.
ChiSquare chi_square(const SplitTable& table, const Scorer& scorer);

// The logarithm of the F test's p for equal means, over the known values of a table with squares.
double f_test_log_p(const SplitTable& table, FixedPoint unit, const NumberScale& scale);

} // namespace dt
