// Matches a source's columns to a model that is to be evaluated on them.
#pragma once

#include <vector>

#include "core/data/roles.hpp"
#include "core/predict/predictor.hpp"

namespace dt {

// The roles are the predictor's inputs in order, its target, and its weight if the source has that
// column. Each feature has the type in which its column is best read.
Roles roles_for_judging(std::vector<SourceColumn> source, const Predictor& predictor);

// Finds the model's class for a value of the source's target, given its type and its text.
std::optional<std::uint32_t> label_in(const Model& model, Type type, const std::string& spelling);

} // namespace dt
