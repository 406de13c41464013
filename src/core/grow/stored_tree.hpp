// Converts a grown tree to the form that a model stores.
#pragma once

#include <span>

#include "core/base/workers.hpp"
#include "core/grow/grown_tree.hpp"

namespace dt {

// Numbers the reachable nodes in preorder, so that their ids follow from their paths alone.
// A boosted tree has `values`, which say what each node adds to its margin.
Tree stored_tree(const GrownTree& grown, const Schema& schema, const Workers& workers,
                 std::span<const double> values = {});

// This frees the grown tree as it goes, so that a huge one is not held twice.
Tree move_to_stored_tree(GrownTree grown, const Schema& schema, const Workers& workers);

} // namespace dt
