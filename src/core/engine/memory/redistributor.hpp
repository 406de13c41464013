// Sends more cases through a tree than it was grown with.
#pragma once

#include "core/engine/memory/histogram_builder.hpp"
#include "core/engine/memory/partitioner.hpp"
#include "core/grow/policy.hpp"

namespace dt {

class Redistributor {
public:
    Redistributor(const Dataset& data, const Policy& policy, const Workers& workers)
        : scorer_(policy.make_scorer()), builder_(data, policy.layout, workers),
          partitioner_(data, policy.options.missing, workers) {}

    NodeStats stats(const Cases& cases) { return builder_.stats(cases); }

    // Values for which the split has no branch get further parts, after those of its branches.
    std::vector<Cases> partition(const Cases& cases, const Split& split) {
        return partitioner_.partition(cases, widened(split, cases));
    }

    // Also adds leaves for such values, and renews the node's gain and its children's statistics.
    std::vector<Cases> update(GrownTree& tree, NodeId id, const Cases& cases);

    // Updates every node.
    void refit(GrownTree& tree, Cases cases);

private:
    Split widened(Split split, const Cases& cases);

    Scorer scorer_;
    HistogramBuilder builder_;
    Partitioner partitioner_;
};

} // namespace dt
