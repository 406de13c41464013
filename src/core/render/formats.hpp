// The ways to write a model out. export.cpp lists those that `export` offers by name.
#pragma once

#include <string>
#include <string_view>

#include "core/base/sheet.hpp"
#include "core/predict/predictor.hpp"
#include "core/render/view.hpp"

namespace dt {

// Otherwise a View is wanted, which refuses a rule set.
inline bool shows_rules(const Model& model, Extent extent) {
    return !model.rules.empty() && !extent.max_depth && extent.tree.value_or(0) == 0;
}

// The indented tree, or the rules in order; a line to a row.
Sheet text_lines(const Model& model, Extent extent);

// {"column": {"value": subtree or label}}
std::string nested_json(const Model& model, Extent extent);

// Nested if and else, to be read and not run.
std::string pseudo_code(const Model& model, Extent extent);

// One expression that gives the prediction, or a class's probability. `columns` are the features'
// names, quoted for SQL.
std::string sql_expression(const Predictor& predictor, std::span<const std::string> columns,
                           Extent extent, const std::optional<std::string>& class_name);

// tree, node, parent, depth, condition, is_leaf, prediction, weight, errors, distribution,
// feature, gain
Sheet list_nodes(const Model& model);

// rule, condition, prediction, support, confidence
Sheet list_rules(const Model& model, std::span<const std::string> columns);

// cp, leaves, impurity
Sheet list_pruning_path(const Model& model);

std::vector<std::string> export_formats();

// `options` is a JSON object.
std::string export_model(const Predictor& predictor, std::span<const std::string> columns,
                         std::string_view format, std::string_view options);

} // namespace dt
