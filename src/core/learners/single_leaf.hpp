#pragma once

#include "core/base/result_set.hpp"
#include "core/grow/policy.hpp"

namespace dt {

// Says why the root of this pruned tree is a leaf, and what would change that.
Notice explain_single_leaf(const GrownTree& tree, const Policy& policy);

} // namespace dt
