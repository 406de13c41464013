// C4.5's pruning, from the nodes' counts alone.
#pragma once

#include "core/learn/prune/error_estimate.hpp"
#include "core/learn/prune/selection.hpp"

namespace dt {

// For each node, the errors that its split saves: in training, or as expected on new rows.
Buffer<double> saved_errors(const GrownTree& tree, const Policy& policy);
Buffer<double> saved_errors(const GrownTree& tree, const Policy& policy,
                            const ErrorEstimate& estimate);

// Makes a leaf of every subtree that saves no training errors.
void collapse(GrownTree& tree, const Policy& policy);

// The subtrees that are expected to save errors on new rows.
Selection select_by_error(const GrownTree& tree, const Policy& policy,
                          const ErrorEstimate& estimate);

} // namespace dt
