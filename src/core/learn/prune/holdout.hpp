// How a tree's splits do on rows that it was not grown with.
#pragma once

#include <span>

#include "core/learn/grow/policy.hpp"
#include "core/learn/prune/folds.hpp"

namespace dt {

// For a numeric target both are the squared error.
enum class Loss : std::uint8_t {
    Label,         // the cost of the predicted class
    Probabilities, // their squared error
};

// No node if the row's value has an empty branch. An unknown with no side follows the heaviest.
NodeId child_for(const GrownTree& tree, const GrownNode& node, const Dataset& data, Row row);

// For each node, the loss on these rows that its split saves, were its children leaves.
Buffer<double> held_out_savings(const GrownTree& tree, const Dataset& data,
                                std::span<const Folds::Part> rows, Loss loss, const Policy& policy,
                                const Workers& workers);

} // namespace dt
