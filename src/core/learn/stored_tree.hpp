// From a grown tree to the form that a model stores.
#pragma once

#include "core/base/workers.hpp"
#include "core/learn/grown_tree.hpp"

namespace dt {

// Numbers the reachable nodes in preorder, so that their ids follow from their paths alone.
Tree stored_tree(const GrownTree& grown, const Schema& schema, const Workers& workers);

} // namespace dt
