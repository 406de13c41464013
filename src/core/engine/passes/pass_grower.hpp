// Takes the grower's steps in an order that saves passes. It does all that needs no pass, and then
// asks for a whole level at once.
#pragma once

#include "core/engine/passes/pass_source.hpp"
#include "core/grow/pruning_bound.hpp"

namespace dt {

GrownTree grow_in_passes(PassAccess access, const Policy& policy, PruningBound& bound,
                         Workers& workers);

} // namespace dt
