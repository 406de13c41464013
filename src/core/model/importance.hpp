// How much each feature contributed to a model's fit of its training rows.
#pragma once

#include <span>
#include <vector>

#include "core/base/result_set.hpp"
#include "core/model/model.hpp"

namespace dt {

// Returns each feature's share of the gain. They add up to 1, or are all 0 if there is no gain.
// The gain of a column's parts counts for the column.
std::vector<double> gain_importance(const Model& model);

// The columns are feature and importance. The highest comes first, and NaN becomes NULL.
ResultSet list_importance(const Model& model, std::span<const double> importance);

} // namespace dt
