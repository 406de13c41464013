// How much each feature contributed to a model's fit of its training rows.
#pragma once

#include <span>
#include <vector>

#include "core/base/sheet.hpp"
#include "core/model/model.hpp"

namespace dt {

// A share for each feature. They add up to 1, unless the model gained nothing; then all are 0.
std::vector<double> gain_importance(const Model& model);

// feature, importance; the highest first, and NULL for NaN.
Sheet list_importance(const Model& model, std::span<const double> importance);

} // namespace dt
