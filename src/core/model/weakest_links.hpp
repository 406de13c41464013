// Cost-complexity pruning: the order in which a rising price per leaf removes a tree's splits.
#pragma once

#include <span>
#include <vector>

#include "core/model/model.hpp"

namespace dt {

// Every node must be listed after its parent.
struct PruningNode {
    NodeId parent = no_node;
    double saving = 0;            // the impurity that its split removes
    std::size_t added_leaves = 0; // its children less one; 0 at a leaf
};

// Returns for each node the highest price per leaf at which its split is kept, or 0 at a leaf.
std::vector<double> breaking_prices(std::span<const PruningNode> nodes);

// A subtree on the pruning path: the best from this price up to the next step's.
struct PruningStep {
    double price;
    std::size_t leaves;
    double saving;
};

// The steps run from the whole tree, at price 0, to the root alone.
std::vector<PruningStep> pruning_steps(std::span<const PruningNode> nodes,
                                       std::span<const double> prices);

} // namespace dt
