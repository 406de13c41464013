// Changes that a user makes to a finished model.
#pragma once

#include "core/model/model.hpp"

namespace dt {

Model with_cutoff(Model model, std::uint32_t label, double probability);

// Makes leaves of the nodes that are marked.
void cut_back(Tree& tree, const std::vector<bool>& becomes_leaf);

// The nodes after the removed ones move up, so their numbers change.
Model pruned_at(Model model, std::int64_t node);

} // namespace dt
