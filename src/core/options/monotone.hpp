// The option monotone.
#pragma once

#include <span>
#include <vector>

#include "core/options/options.hpp"

namespace dt {

// Returns 1, -1 or 0 for each feature. Throws if the option constrains one that has no order.
std::vector<int> monotone_directions(const Options& options, std::span<const Feature> features);

// The same, but for a target of classes they are about the second. Throws if it has more than two.
std::vector<int> monotone_directions(const Options& options, std::span<const Feature> features,
                                     const Target& target);

} // namespace dt
