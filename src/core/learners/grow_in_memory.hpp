// Growing without pruning, for the learners of single trees.
#pragma once

#include "core/engine/memory/memory_engine.hpp"
#include "core/learners/estimates.hpp"
#include "core/prune/error_pruning.hpp"

namespace dt {

inline GrownTree grow_unpruned(Engine& engine, const Policy& policy, Workers& workers,
                               PruningBound&& bound = {},
                               const Engine::Sampler& sampler = nullptr) {
    GrownTree tree = engine.grow(policy, bound, sampler, workers);
    if (policy.follows_j48) {
        collapse(tree, policy);
    }
    if (policy.is_regression() && !policy.has_rates()) {
        discount_means(tree, policy.schema);
    }
    return tree;
}

// The unpruned tree of the rows with these weights; see cases_with().
inline GrownTree grow_in_memory(const Dataset& data, const Buffer<Amount>& weights,
                                const Policy& policy, Workers& workers) {
    MemoryEngine engine(data);
    return grow_unpruned(engine, policy, workers, {}, [&](const Dataset&, const RowDraws&) {
        return cases_with(data, weights);
    });
}

} // namespace dt
