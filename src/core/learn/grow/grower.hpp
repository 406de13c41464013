// The one grower, for every algorithm and every source of tables.
//
//   1. Take a batch of nodes that may split.
//   2. For each node and feature, get the frequency table and find its best split.
//   3. Choose each node's split among those.
//   4. Have the source divide the rows, and queue the children that may split in turn.
//
// A node's split depends on its rows alone, so the order of the work leaves no trace in the tree.
// In memory it goes depth first; with a source that works in passes, level by level. Under
// max_leaves, step 4 takes only the winners of a contest.
#pragma once

#include "core/base/workers.hpp"
#include "core/learn/grow/foresight.hpp"
#include "core/learn/grow/policy.hpp"
#include "core/learn/table_source.hpp"

namespace dt {

GrownTree grow(TableSource& source, const Policy& policy, Foresight& foresight, Workers& workers);

} // namespace dt
