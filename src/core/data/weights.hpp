// Row weights: checking them, and turning them into amounts.
#pragma once

#include <optional>
#include <string_view>

#include "core/data/dataset.hpp"
#include "core/data/segments.hpp"

namespace dt {

// Throws unless the weight is a finite number from 0 up to the limit. `subject` names it.
void check_weight(std::optional<double> weight, std::string_view subject);

// Gives `data`, whose schema must have its row count, these positive weights, or 1 for every row
// if there are none. Weights that average under 1 are scaled to average 1.
void set_weights(Segments<double> weights, Dataset& data);

} // namespace dt
