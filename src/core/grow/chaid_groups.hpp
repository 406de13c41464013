// CHAID's split: merge the categories that do not differ significantly, and test what remains.
#pragma once

#include "core/base/workers.hpp"
#include "core/grow/candidate.hpp"
#include "core/grow/policy.hpp"

namespace dt {

// The histogram must hold the unknown as a value like any other.
Candidate group_as_chaid(const SplitHistogram& histogram, const Domain& domain,
                         const Scorer& scorer, const Policy& policy, const Workers& workers);

enum class Scale : std::uint8_t { Nominal, Ordered, Floating };

// The logarithm of the number of ways in which the search could have grouped the categories.
double log_bonferroni(Scale scale, std::size_t categories, std::size_t groups, bool exhaustive);

} // namespace dt
