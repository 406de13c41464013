// Grows one tree from a table in memory, and prunes it as the options say.
#pragma once

#include "core/base/workers.hpp"
#include "core/data/dataset.hpp"
#include "core/learn/grow/policy.hpp"

namespace dt {

GrownTree learn_tree(const Dataset& data, const Policy& policy, Workers& workers);

} // namespace dt
