// Grows one tree, and prunes it as the options say.
#pragma once

#include "core/base/workers.hpp"
#include "core/data/dataset.hpp"
#include "core/learn/grow/policy.hpp"
#include "core/learn/table_source.hpp"

namespace dt {

GrownTree learn_tree(const Dataset& data, const Policy& policy, Workers& workers);

// The same tree, for a large table and options whose pruning takes no rows.
GrownTree learn_tree(TableSource& source, const Policy& policy, Workers& workers);

} // namespace dt
