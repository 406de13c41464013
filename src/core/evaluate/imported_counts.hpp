// Works out from counted rows what another tool's file did not say about a tree's splits.
#pragma once

#include <span>

#include "core/model/model.hpp"

namespace dt {

// `counts` has the rows that reach each node, and the tree still has its old weights.
void complete_splits(const Model& model, Tree& tree, std::span<const Outcome> counts);

} // namespace dt
