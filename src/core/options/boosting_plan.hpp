// How boosting regulates itself when it is not told its rounds.
#pragma once

#include "core/options/options.hpp"

namespace dt {

struct BoostingPlan {
    explicit BoostingPlan(TableSize size);

    std::size_t runs;   // Each holds out other rows, and the model is their mean.
    double held_out;    // This is the share of the rows that one run holds out.
    std::size_t rounds; // No run has more.
    double learning_rate;
    double subsample;
    double node_feature_fraction;
    double l2 = 3;
    double min_leaf;
    std::size_t max_leaves;
};

// Returns how many rounds without a better held-out loss end a run.
std::size_t patience_at(double learning_rate);

// Returns the options with which the algorithm "best" tries boosting, as JSON objects.
std::vector<std::string> recipes_for(TableSize size);

} // namespace dt
