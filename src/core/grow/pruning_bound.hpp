// The pre-pruning bound, which keeps the grower from growing what pruning would cut off.
#pragma once

#include "core/grow/candidate.hpp"
#include "core/grow/grown_tree.hpp"

namespace dt {

class PruningBound {
public:
    virtual ~PruningBound() = default;

    // Whether this split would be pruned, whatever grew below it.
    [[nodiscard]] virtual bool would_prune(const NodeStats& /*node*/,
                                           const Candidate& /*split*/) const {
        return false;
    }

    // Whether to search a node now. One that is put off is asked about again after each review.
    [[nodiscard]] virtual bool is_promising(const NodeStats& /*node*/) { return true; }
    virtual void review(const GrownTree& /*tree*/) {}
};

} // namespace dt
