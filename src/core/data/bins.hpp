// Quantile bins.
#pragma once

#include <span>

#include "core/data/key_summary.hpp"
#include "core/data/schema.hpp"

namespace dt {

// Takes the weights of ascending ranges, and returns the bin of each. Bins weigh about the same,
// except that a range which alone would fill a bin gets its own.
Buffer<Code> assign_bins(std::span<const Amount> ranges, std::size_t max_bins);

// Gives `domain` the bins that were assigned to the ranges.
void set_bins(Domain& domain, std::span<const KeyRange> ranges, std::span<const Code> bins);

} // namespace dt
