// How much each feature contributed to a model's fit of its training rows.
#pragma once

#include <vector>

#include "core/model/model.hpp"

namespace dt {

// A share for each feature. They add up to 1, unless the model gained nothing; then all are 0.
std::vector<double> gain_importance(const Model& model);

} // namespace dt
