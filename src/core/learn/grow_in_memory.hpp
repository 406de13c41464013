#pragma once

#include "core/learn/grow/grower.hpp"
#include "core/learn/prune/error_pruning.hpp"
#include "core/learn/rows/memory_source.hpp"

namespace dt {

inline GrownTree grow_unpruned(TableSource& source, const Policy& policy, Workers& workers,
                               Foresight&& foresight = {}) {
    GrownTree tree = grow(source, policy, foresight, workers);
    if (policy.follows_j48) {
        collapse(tree, policy);
    }
    return tree;
}

// The unpruned tree of the rows with these weights; see cases_with().
inline GrownTree grow_in_memory(const Dataset& data, const Buffer<Amount>& weights,
                                const Policy& policy, Workers& workers) {
    MemorySource source(data, cases_with(data, weights), policy.statistic(), policy.options.missing,
                        workers);
    return grow_unpruned(source, policy, workers);
}

} // namespace dt
