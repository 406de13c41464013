// How `auto` learns numbers from a small table.
//
// Trees grown on random halves of the rows disagree, and their average is often far better than any
// one pruned tree. Where the held-out halves show that, one tree is grown to mimic the average.
// Otherwise the halves just choose where to prune the plain tree.
#pragma once

#include "core/base/workers.hpp"
#include "core/data/dataset.hpp"
#include "core/grow/policy.hpp"

namespace dt {

GrownTree prune_or_distil(GrownTree plain, const Dataset& data, const Policy& policy,
                          Workers& workers);

} // namespace dt
