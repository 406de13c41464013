// Forests and boosting. Each adds its trees to a model that has everything else.
#pragma once

#include "core/base/workers.hpp"
#include "core/data/dataset.hpp"
#include "core/learn/grow/policy.hpp"

namespace dt {

void grow_forest(Model& model, const Dataset& data, const Policy& policy, Workers& workers);
void grow_boosted(Model& model, const Dataset& data, const Policy& policy, Workers& workers);

} // namespace dt
