// C4.5's rule sets.
//
//   1. Each leaf's path is a rule, less the conditions that do not help (simplify.cpp).
//   2. Each class keeps the subset of its rules that describes it most briefly (subsets.cpp).
//   3. The classes are ordered, a default is chosen, and harmful rules go (rule_order.cpp).
#pragma once

#include "core/base/workers.hpp"
#include "core/data/dataset.hpp"
#include "core/grow/policy.hpp"

namespace dt {

// `tree` splits on the features of `model`.
std::vector<Rule> learn_rules(const Model& model, const Tree& tree, const Dataset& data,
                              const Policy& policy, Workers& workers);

} // namespace dt
