// Features as PostgreSQL's expressions.
#pragma once

#include "core/base/sql_literal.hpp"

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/model/model.hpp"

namespace dt {

// With the option "ordered", a feature of dates or timestamps may come from a text column.
bool declares_ordered(const Model& model);

// Takes each feature's column, quoted, and returns its value, which may lie inside the column.
std::vector<std::string> sql_operands(const Model& model, std::vector<std::string> columns);

bool is_from_json(const Feature& feature);

// Whether the feature is a test already, such as 'sale' = ANY (tags).
bool is_membership(const Feature& feature);

// Returns the one answer of such a test that the condition admits, if it admits only one.
std::optional<bool> admitted_answer(const Feature& feature, const Condition& condition,
                                    bool negated = false);

// There must be at least one value.
std::string sql_in(const std::string& operand, std::span<const std::string> values, bool negated);

// Returns the SQL that takes the feature's part from its column, or else the column.
std::string sql_part(const Feature& feature, const std::string& column);

} // namespace dt
