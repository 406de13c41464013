// The ways to write a model out. export.cpp lists those that `export` offers by name.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "core/base/result_set.hpp"
#include "core/predict/predictor.hpp"
#include "core/render/view.hpp"

namespace dt {

// A rule set is shown only whole. With any other extent, the caller's View refuses it.
inline bool shows_rules(const Model& model, Extent extent) {
    return !model.rules.empty() && !extent.max_depth && extent.tree.value_or(0) == 0;
}

// Returns the indented tree, or the rules in order, with one line in each row.
ResultSet text_lines(const Model& model, Extent extent);

// {"column": {"value": subtree or label}}
std::string nested_json(const Model& model, Extent extent);

// Nested if and else, to be read and not run.
std::string pseudo_code(const Model& model, Extent extent);

enum class Dialect : std::uint8_t { Postgresql, Standard, Sqlite, Duckdb };
constexpr std::array<std::string_view, 4> dialect_names{"postgresql", "standard", "sqlite",
                                                        "duckdb"};

// One expression that gives the prediction, or a class's probability. `columns` are the features'
// names, quoted for PostgreSQL.
std::string sql_expression(const Predictor& predictor, std::span<const std::string> columns,
                           Extent extent, const std::optional<std::string>& class_name,
                           Dialect dialect);

// Without a max_depth, a picture shows as much as fits a page, and says what it leaves out. It
// writes other characters than ASCII as entities, which suit any encoding.
std::string svg_picture(const Model& model, Extent extent, const Presentation& presentation);
std::string dot_graph(const Model& model, Extent extent, const Presentation& presentation);
std::string mermaid_chart(const Model& model, Extent extent, const Presentation& presentation);

// The page holds the whole model: `max_depth` says only how deep the tree starts unfolded. It is
// all ASCII, so that it survives any encoding on its way to a file.
std::string html_page(const Model& model, std::span<const std::string> columns, Extent extent,
                      const Presentation& presentation);

// The columns are tree, node, parent, depth, condition, is_leaf, prediction, weight, errors,
// distribution, feature and gain.
ResultSet list_nodes(const Model& model);

// The columns are rule, condition, prediction, support and confidence.
ResultSet list_rules(const Model& model, std::span<const std::string> columns);

// The columns are cp, leaves and impurity.
ResultSet list_pruning_path(const Model& model);

std::vector<std::string> export_formats();

// `options` is a JSON object.
std::string export_model(const Predictor& predictor, std::span<const std::string> columns,
                         std::string_view format, std::string_view options);

} // namespace dt
