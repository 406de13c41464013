// Users' text as SQL.
#pragma once

#include <string>
#include <string_view>

namespace dt {

// The literal is on one line, and valid whatever standard_conforming_strings is.
std::string sql_literal(std::string_view text);

} // namespace dt
