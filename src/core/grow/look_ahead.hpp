// Finds columns that matter only together, as in an exclusive or.
//
// Where no split of a large node gains much, its rows are halved by each feature in turn. If some
// split gains a lot within one half, it is made on the whole node, and its children find the rest.
#pragma once

#include "core/grow/node_search.hpp"

namespace dt {

// It may replace `found.best`.
void look_ahead(FoundSplit& found, const GrownTree& tree, HistogramSource& source,
                const Policy& policy, const Workers& workers);

} // namespace dt
