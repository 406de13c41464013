// What the grower knows of the pruning to come, so that it does not grow what would be cut off.
#pragma once

#include "core/learn/grow/candidate.hpp"
#include "core/learn/grown_tree.hpp"

namespace dt {

class Foresight {
public:
    virtual ~Foresight() = default;

    // Whether this split would be pruned, whatever grew below it.
    [[nodiscard]] virtual bool dooms(const Totals& /*node*/, const Candidate& /*split*/) const {
        return false;
    }

    // Whether to search a node now. One that is put off is asked about again after each review.
    [[nodiscard]] virtual bool is_promising(const Totals& /*node*/) { return true; }
    virtual void review(const GrownTree& /*tree*/) {}
};

} // namespace dt
