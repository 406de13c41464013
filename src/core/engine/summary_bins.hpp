// The bins in which a model's summaries describe an ordered column.
#pragma once

#include <span>
#include <vector>

#include "core/data/amount.hpp"

namespace dt {

struct SummaryBin {
    std::size_t end; // the first cell after it
    Amount weight;
};

// `cells` are the weights of the known values, in the order of those values.
std::vector<SummaryBin> summary_bins(std::span<const Amount> cells, Amount mean_row);

} // namespace dt
