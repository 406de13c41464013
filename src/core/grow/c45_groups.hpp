// C4.5's split on groups of values: merge the best pair for as long as the gain ratio improves.
#pragma once

#include "core/base/workers.hpp"
#include "core/grow/candidate.hpp"
#include "core/grow/policy.hpp"

namespace dt {

// Merging never raises a plain gain, so under the other criteria it goes on down to two groups.
Candidate group_as_c45(const SplitHistogram& histogram, const Scorer& scorer, const Policy& policy,
                       const Workers& workers);

} // namespace dt
