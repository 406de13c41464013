// What the nodes of `auto` predict, which is more cautious than their counts.
#pragma once

#include "core/base/workers.hpp"
#include "core/data/dataset.hpp"
#include "core/grow/policy.hpp"

namespace dt {

// Gives each node probabilities that are shrunk towards its parent's. That alone never changes its
// class, but taking out the luck of a split on many categories may.
void estimate_probabilities(GrownTree& tree, const Policy& policy);

// Moves the means below a split on many categories together, by the part that is likely luck.
void discount_means(GrownTree& tree, const Schema& schema);

// Makes the node predict `mean`, and adds what that costs to its squared error.
void set_mean(NodeStats& stats, double mean, const Schema& schema);

// The nodes keep their means, but take their weights and errors from `data`.
void count_errors_on(const Dataset& data, GrownTree& tree, const Policy& policy,
                     const Workers& workers);

} // namespace dt
