// Conditions as SQL that means the same under any settings.
#pragma once

#include <string>
#include <string_view>

#include "core/model/model.hpp"

namespace dt {

// On one line, and valid whatever standard_conforming_strings is.
std::string sql_literal(std::string_view text);

// If so, a feature of dates or timestamps may be a text column that spells them.
bool declares_ordered(const Model& model);

// `column` is the feature's name, quoted. Empty if every known value meets the condition.
std::string sql_condition(const Feature& feature, const std::string& column,
                          const Condition& condition, bool may_be_text);

// True if the value is known and meets the condition, and false or NULL otherwise: for NaN and for
// a category that training never met, too. Fit for a generated column.
std::string sql_known_condition(const Feature& feature, const std::string& column,
                                const Condition& condition, bool may_be_text);

// True if the value is a category that training never met.
std::string sql_unseen_condition(const Feature& feature, const std::string& column);

} // namespace dt
