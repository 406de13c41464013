// The pruning of `auto` for classes: keep the splits that save errors, and those that sharpen the
// probabilities.
#pragma once

#include "core/learn/grow/policy.hpp"
#include "core/learn/prune/selection.hpp"

namespace dt {

Selection select_for_auto(const GrownTree& tree, const Policy& policy);

} // namespace dt
