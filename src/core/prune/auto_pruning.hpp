// The pruning of `auto` for classes: keep the splits that save errors, and those that sharpen the
// probabilities.
#pragma once

#include "core/grow/policy.hpp"
#include "core/grow/pruning_bound.hpp"
#include "core/prune/selection.hpp"

namespace dt {

Selection select_for_auto(const GrownTree& tree, const Policy& policy);

// Puts off the nodes that could not pay for one more leaf at the prices of the tree so far. As the
// tree improves, the price in errors falls.
class AutoPruningBound final : public PruningBound {
public:
    explicit AutoPruningBound(const Policy& policy);

    [[nodiscard]] bool is_promising(const NodeStats& node) override;
    void review(const GrownTree& tree) override;

private:
    const Policy& policy_;
    Scorer scorer_;
    double price_in_errors_ = HUGE_VAL;
    double price_in_bits_ = HUGE_VAL;
};

} // namespace dt
