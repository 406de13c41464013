// C4.5's pruning, from the nodes' counts alone.
#pragma once

#include "core/grow/pruning_bound.hpp"
#include "core/prune/error_estimate.hpp"
#include "core/prune/selection.hpp"

namespace dt {

// Returns the training errors that each node's split saves.
Buffer<double> saved_errors(const GrownTree& tree, const Policy& policy);

// Makes a leaf of every subtree that saves no training errors.
void collapse(GrownTree& tree, const Policy& policy);

// The subtrees that are expected to save errors on new rows.
Selection select_by_error(const GrownTree& tree, const Policy& policy,
                          const ErrorEstimate& estimate);

// This bound saves work before select_by_error, and does not change its result.
class ErrorPruningBound final : public PruningBound {
public:
    ErrorPruningBound(const Policy& policy, const ErrorEstimate& estimate)
        : policy_(policy), estimate_(estimate), for_one_row_(estimate.of({1, 0})) {}

    // However a branch is split further, its leaves are charged at least what one row is.
    [[nodiscard]] bool would_prune(const NodeStats& node, const Candidate& split) const override {
        return split.whole_branches > 0 &&
               estimate_.of(policy_.risk(node)) <= split.whole_branches * for_one_row_;
    }

private:
    const Policy& policy_;
    const ErrorEstimate& estimate_;
    double for_one_row_;
};

} // namespace dt
