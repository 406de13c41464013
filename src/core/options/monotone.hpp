// The option monotone.
#pragma once

#include <span>
#include <vector>

#include "core/options/options.hpp"

namespace dt {

// Returns 1, -1 or 0 for each feature. Throws if the option constrains one that has no order.
std::vector<int> monotone_directions(const Options& options, std::span<const Feature> features);

} // namespace dt
