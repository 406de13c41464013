// C4.5's test on groups of values: merge the best pair for as long as the gain ratio improves.
#pragma once

#include "core/base/workers.hpp"
#include "core/learn/grow/candidate.hpp"
#include "core/learn/grow/policy.hpp"

namespace dt {

// Merging never raises a plain gain, so under the other criteria it goes on down to two groups.
Candidate group_as_c45(const SplitTable& table, const Scorer& scorer, const Policy& policy,
                       const Workers& workers);

} // namespace dt
