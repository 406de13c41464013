// C4.5's pruning, from the nodes' counts alone.
#pragma once

#include "core/learn/prune/error_estimate.hpp"

namespace dt {

// Makes a leaf of every subtree that saves no training errors.
void collapse(GrownTree& tree, FixedPoint unit);

// Makes a leaf of every subtree that is not expected to save errors on new rows.
void prune_by_error(GrownTree& tree, const ErrorEstimate& estimate);

} // namespace dt
