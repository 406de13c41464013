// Makes the top levels of a tree test the columns that first_splits names.
#pragma once

#include "core/grow/node_search.hpp"

namespace dt {

// Replaces `found.best` and returns true, if the node has such a column and it can split there.
bool force_split(FoundSplit& found, const GrownTree& tree, HistogramSource& source,
                 const Policy& policy, const Workers& workers);

} // namespace dt
