#pragma once

#include "core/base/sheet.hpp"
#include "core/learn/grow/policy.hpp"

namespace dt {

// Why the root of this pruned tree is a leaf, and what would change that.
Notice explain_single_leaf(const GrownTree& tree, const Policy& policy);

} // namespace dt
