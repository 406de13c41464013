// CHAID's split: merge the categories that do not differ significantly, and test what remains.
#pragma once

#include "core/base/workers.hpp"
#include "core/learn/grow/candidate.hpp"
#include "core/learn/grow/policy.hpp"

namespace dt {

// The table has the unknown as a value.
Candidate group_as_chaid(const SplitTable& table, const Domain& domain, const Scorer& scorer,
                         const Policy& policy, const Workers& workers);

enum class Scale : std::uint8_t { Nominal, Ordered, Floating };

// The logarithm of the number of ways in which the search could have grouped the categories.
double log_bonferroni(Scale scale, std::size_t categories, std::size_t groups, bool exhaustive);

} // namespace dt
