// C4.5's pruning in full: a node may also give way to its heaviest branch, which takes its rows.
#pragma once

#include "core/base/workers.hpp"
#include "core/data/dataset.hpp"
#include "core/grow/policy.hpp"
#include "core/prune/error_estimate.hpp"

namespace dt {

void prune_with_raising(GrownTree& tree, const Dataset& data, const Policy& policy,
                        const ErrorEstimate& estimate, const Workers& workers);

} // namespace dt
