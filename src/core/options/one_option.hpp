// Checks one option's name and value against the table of options.
#pragma once

#include "core/base/json.hpp"
#include "core/options/option_table.hpp"

namespace dt {

// Throws unless the algorithm has such an option.
const OptionSpec& spec_named(std::string_view name, Algorithm algorithm);

// Throws if the value is invalid, and otherwise returns it as the model stores it.
Json checked(const OptionSpec& spec, const Json& value, Algorithm algorithm);

[[noreturn]] void refuse_repeated(std::string_view name);

} // namespace dt
