// Matches a source's columns to a model that is to be evaluated on them.
#pragma once

#include <vector>

#include "core/data/roles.hpp"
#include "core/predict/predictor.hpp"

namespace dt {

// The roles are the predictor's inputs in order, its target, and its weight if the source has that
// column. Each feature has the type in which its column is best read.
Roles roles_for_judging(std::vector<SourceColumn> source, const Predictor& predictor);

// The same without the target.
Roles roles_for_predicting(std::vector<SourceColumn> source, const Predictor& predictor);

// Adds the source's column of that name, to be read as the model's feature needs it.
void add_feature(Roles& roles, const Feature& feature);

// Finds the place in a batch of the feature with this name.
std::optional<std::size_t> place_of_feature(const Roles& roles, const std::string& name);

// Finds the model's class for a value of the source's target, given its type and its text.
std::optional<std::uint32_t> label_in(const Model& model, Type type, const std::string& spelling);

} // namespace dt
