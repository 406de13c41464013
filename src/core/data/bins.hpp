// Quantile bins over the ranges of a KeySummary.
#pragma once

#include <span>

#include "core/data/key_summary.hpp"
#include "core/data/schema.hpp"

namespace dt {

// The bin of each of the ascending ranges. Bins hold about equally many rows, except that a range
// which alone would fill a bin gets its own.
Buffer<Code> assign_bins(std::span<const KeyRange> ranges, std::size_t max_bins);

} // namespace dt
