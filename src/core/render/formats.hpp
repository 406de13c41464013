// The ways to write a model out. export.cpp lists those that `export` offers by name.
#pragma once

#include <string>
#include <string_view>

#include "core/base/sheet.hpp"
#include "core/render/view.hpp"

namespace dt {

// The indented tree, or the rules in order; a line to a row.
Sheet text_lines(const Model& model, Extent extent);

// {"column": {"value": subtree or label}}
std::string nested_json(const Model& model, Extent extent);

// tree, node, parent, depth, condition, is_leaf, prediction, weight, errors, distribution,
// feature, gain
Sheet list_nodes(const Model& model);

// rule, condition, prediction, support, confidence. `columns` are the features' names, quoted for
// SQL.
Sheet list_rules(const Model& model, std::span<const std::string> columns);

// cp, leaves, impurity
Sheet list_pruning_path(const Model& model);

// `options` is a JSON object.
std::string export_model(const Model& model, std::string_view format, std::string_view options);

} // namespace dt
