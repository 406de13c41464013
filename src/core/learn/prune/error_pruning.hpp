// C4.5's pruning, from the nodes' counts alone.
#pragma once

#include "core/learn/grow/foresight.hpp"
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

// For select_by_error, whose result it does not change.
class ErrorForesight final : public Foresight {
public:
    ErrorForesight(const Policy& policy, const ErrorEstimate& estimate)
        : policy_(policy), estimate_(estimate), for_one_row_(estimate.of({1, 0})) {}

    // However a branch is split further, its leaves are charged at least what one row is.
    [[nodiscard]] bool dooms(const Totals& node, const Candidate& split) const override {
        return split.whole_branches > 0 &&
               estimate_.of(policy_.risk(node)) <= split.whole_branches * for_one_row_;
    }

private:
    const Policy& policy_;
    const ErrorEstimate& estimate_;
    double for_one_row_;
};

} // namespace dt
