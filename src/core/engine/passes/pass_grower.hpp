// Takes the grower's steps in an order that saves passes. It does all that needs no pass, and then
// asks for a whole level at once.
#pragma once

#include "core/engine/passes/pass_source.hpp"
#include "core/engine/value_weights.hpp"
#include "core/grow/pruning_bound.hpp"

namespace dt {

// The root's histograms are added to `at_root`, unless that is null.
GrownTree grow_in_passes(PassAccess access, const Policy& policy, PruningBound& bound,
                         Workers& workers, ValueWeights* at_root = nullptr);

} // namespace dt
