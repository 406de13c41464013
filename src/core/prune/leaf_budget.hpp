// The most useful subtree with a given number of leaves.
#pragma once

#include "core/base/workers.hpp"
#include "core/grow/policy.hpp"

namespace dt {

// Cuts the tree back to the subtree that removes most impurity, and returns how much that is.
double keep_best_leaves(GrownTree& tree, std::size_t leaves, const Policy& policy,
                        const Workers& workers);

} // namespace dt
