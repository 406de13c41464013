// Forests and boosting. Each adds its trees to a model that has everything else.
#pragma once

#include "core/base/workers.hpp"
#include "core/learn/grow/policy.hpp"
#include "core/learn/passes/spool.hpp"

namespace dt {

void grow_forest(Model& model, const Dataset& data, const Policy& policy, Workers& workers);
void grow_boosted(Model& model, const Dataset& data, const Policy& policy, Workers& workers);

// The same models, from rows that do not fit in memory.
void grow_forest(Model& model, Spool& spool, const Policy& policy, Workers& workers);
void grow_boosted(Model& model, Spool& spool, const Policy& policy, Workers& workers);

} // namespace dt
