// The option monotone.
#pragma once

#include <span>
#include <vector>

#include "core/learn/options/options.hpp"

namespace dt {

// 1, -1 or 0 for each feature. Throws if the option names anything but an ordered one.
std::vector<int> monotone_directions(const Options& options, std::span<const Feature> features);

} // namespace dt
