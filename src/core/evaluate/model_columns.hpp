// How a source's columns meet a model that is to be judged on them.
#pragma once

#include <vector>

#include "core/data/roles.hpp"
#include "core/predict/predictor.hpp"

namespace dt {

// The predictor's inputs in order, its target, and its weight if the source has that column.
// Each feature has the type in which its column is best read.
Roles roles_for_judging(std::vector<SourceColumn> source, const Predictor& predictor);

// The model's class that a source's target, of this type, spells so.
std::optional<std::uint32_t> label_in(const Model& model, Type type, const std::string& spelling);

} // namespace dt
