// C4.5's rule sets.
//
//   1. Each leaf's path is a rule, less the conditions that do not help (simplify.cpp).
//   2. For each class, the subset of its rules that describes it most briefly is kept
//   (subsets.cpp).
//   3. The classes are ordered, a default is chosen, and harmful rules are dropped
//   (rule_order.cpp).
#pragma once

#include "core/base/workers.hpp"
#include "core/data/dataset.hpp"
#include "core/learn/grow/policy.hpp"

namespace dt {

// `model` has the features, and `tree` is over those.
std::vector<Rule> learn_rules(const Model& model, const Tree& tree, const Dataset& data,
                              const Policy& policy, Workers& workers);

} // namespace dt
