// Quantile bins, which are finer in the tails.
#pragma once

#include <span>

#include "core/data/key_summary.hpp"
#include "core/data/schema.hpp"

namespace dt {

// Takes ascending ranges and their weights, and returns the bin of each. A few bins weigh about
// the same. Of many, half are spent on the tails. A range that alone would fill a bin gets its own.
Buffer<Code> assign_bins(Type type, std::span<const KeyRange> ranges,
                         std::span<const Amount> weights, std::size_t max_bins);

// Gives `domain` the bins that were assigned to the ranges.
void set_bins(Domain& domain, std::span<const KeyRange> ranges, std::span<const Code> bins);

} // namespace dt
