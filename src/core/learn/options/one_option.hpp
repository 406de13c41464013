// Checks one option's name and value against the table of options.
#pragma once

#include "core/base/json.hpp"
#include "core/learn/options/option_table.hpp"

namespace dt {

// Throws unless the algorithm has such an option.
const OptionSpec& spec_named(std::string_view name, Algorithm algorithm);

// The value in the one spelling that the model stores.
Json checked(const OptionSpec& spec, const Json& value, Algorithm algorithm);

// Whether it is an argument of fit, which only fit_agg takes among its options.
bool is_column_argument(std::string_view name);

[[noreturn]] void refuse_value(const OptionSpec& spec, const Json& value, const std::string& hint);
[[noreturn]] void refuse_repeated(std::string_view name);

} // namespace dt
