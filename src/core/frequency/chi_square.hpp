// Pearson's test of independence between a table's values and its classes.
#pragma once

#include "core/frequency/scorer.hpp"

namespace dt {

struct ChiSquare {
    double statistic = 0;
    double degrees_of_freedom = 0; // counting only the values and classes present

    [[nodiscard]] double p() const;
};

// Over the known values.
ChiSquare chi_square(const SplitTable& table, const Scorer& scorer);

} // namespace dt
