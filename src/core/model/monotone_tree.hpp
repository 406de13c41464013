// Makes a single tree's predictions rise or fall with some of its features.
#pragma once

#include <span>

#include "core/model/model.hpp"

namespace dt {

// `directions` has 1, -1 or 0 for each feature. Of two classes, they are about the second.
//
// At each split on such a feature, the nodes on one side are capped at a level, and those on the
// other are raised to it. The level is the one that changes their predictions least.
void make_monotone(Model& model, std::span<const int> directions);

// Removes the splits whose nodes have all come to predict the same, below so many levels.
void drop_level_splits(Model& model, std::size_t kept_levels);

} // namespace dt
