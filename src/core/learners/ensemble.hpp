// Forests and boosting, which add their trees to a model that has everything else.
#pragma once

#include "core/engine/engine.hpp"

namespace dt {

// A forest and "best" return the sums behind their score.
ScoreSums learn_forest(Model& model, Engine& engine, const Policy& policy, Workers& workers);

// Returns what BoostingRows::score() does.
std::optional<ScoreSums> learn_boosted(Model& model, Engine& engine, const Policy& policy,
                                       Workers& workers);

ScoreSums learn_best(Model& model, Engine& engine, const Options& options, Workers& workers);

constexpr int leaf_digits = 7; // More would only make a boosted model larger.

// The number of features that a fraction of them comes to, which is one at least.
inline std::size_t share_of_features(double fraction, std::size_t features) {
    return std::max(1L, std::lround(fraction * static_cast<double>(features)));
}

// Calls grow(number, worker, workers) for each tree. The first `concurrent` trees get a thread
// each, and the others get all threads in turn.
template <class Grow>
std::vector<Tree> grow_trees(std::size_t count, std::size_t concurrent, Workers& workers,
                             Grow grow) {
    std::vector<Tree> trees(count);
    workers.run(concurrent, [&](std::size_t number, std::size_t worker) {
        Workers alone(1, workers);
        trees[number] = grow(number, worker, alone);
    });
    for (std::size_t number = concurrent; number < count; ++number) {
        trees[number] = grow(number, 0, workers);
    }
    return trees;
}

} // namespace dt
