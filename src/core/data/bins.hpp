// Quantile bins.
#pragma once

#include <span>

#include "core/data/schema.hpp"

namespace dt {

// The bin of each of the ascending ranges with these weights. Bins weigh about the same, except
// that a range which alone would fill a bin gets its own.
Buffer<Code> assign_bins(std::span<const Amount> ranges, std::size_t max_bins);

} // namespace dt
