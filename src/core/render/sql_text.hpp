// Conditions as SQL that means the same under any settings.
#pragma once

#include <string>
#include <string_view>

#include "core/model/model.hpp"

namespace dt {

// On one line, and valid whatever standard_conforming_strings is.
std::string sql_literal(std::string_view text);

// `column` is the feature's name, quoted. Empty if every known value meets the condition.
std::string sql_condition(const Feature& feature, const std::string& column,
                          const Condition& condition);

} // namespace dt
