// Choosing which of a tree's splits to keep.
#pragma once

#include <span>
#include <vector>

#include "core/grow/grown_tree.hpp"

namespace dt {

// It says for each node whether its split is kept. No split below a removed one is.
using Selection = std::vector<bool>;

// The subtree whose splits are worth most together, given what each is worth on its own. A subtree
// must be worth more than `margin` to be kept.
Selection best_subtree(const GrownTree& tree, std::span<const double> worth, double margin);

void keep_only(GrownTree& tree, const Selection& kept);

} // namespace dt
