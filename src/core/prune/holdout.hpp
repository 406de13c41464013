// How a tree's splits do on rows that it was not grown with.
#pragma once

#include <span>

#include "core/grow/policy.hpp"
#include "core/prune/folds.hpp"

namespace dt {

// For a numeric target, both kinds are the squared error.
enum class Loss : std::uint8_t {
    Label,         // the cost of the predicted class
    Probabilities, // the squared error of the class probabilities
};

// For each node, the loss on these rows that its split saves, were its children leaves.
Buffer<double> held_out_savings(const GrownTree& tree, const Dataset& data,
                                std::span<const Folds::Part> rows, Loss loss, const Policy& policy,
                                const Workers& workers);

} // namespace dt
