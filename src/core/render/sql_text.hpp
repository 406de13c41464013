// Conditions as SQL that means the same under any settings.
#pragma once

#include "core/base/sql_literal.hpp"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/model/model.hpp"

namespace dt {

// With the option "ordered", a feature of dates or timestamps may come from a text column.
bool declares_ordered(const Model& model);

// Takes each feature's column, quoted, and returns what the functions below take as `column`.
std::vector<std::string> sql_operands(const Model& model, std::vector<std::string> columns);

// Whether the feature is a test already, such as 'sale' = ANY (tags).
bool is_membership(const Feature& feature);

// Returns the one answer of such a test that the condition admits, if it admits only one.
std::optional<bool> admitted_answer(const Feature& feature, const Condition& condition,
                                    bool negated = false);

// Returns the SQL that takes the feature's part from its column, or else the column.
std::string sql_part(const Feature& feature, const std::string& column);

// `column` is the feature's name, quoted. The SQL is empty if every known value meets it.
std::string sql_condition(const Feature& feature, const std::string& column,
                          const Condition& condition, bool may_be_text);

// The SQL is true if the value is known and meets the condition. Otherwise it is false or NULL,
// also for NaN and for a category that training never met. It suits a generated column.
std::string sql_known_condition(const Feature& feature, const std::string& column,
                                const Condition& condition, bool may_be_text);

// This is for a model under which a new category is typical, and meets the condition.
std::string sql_condition_or_unseen(const Feature& feature, const std::string& column,
                                    const Condition& condition);

// The SQL is true if the value is a category that training never met.
std::string sql_unseen_condition(const Feature& feature, const std::string& column);

} // namespace dt
