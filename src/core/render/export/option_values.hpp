// Reads the options that export and report share.
#pragma once

#include <span>
#include <string>

#include "core/base/json.hpp"

namespace dt {

// Returns the key in lower case. Throws if it is not among the names.
std::string known_option(const std::string& key, std::span<const std::string> names);

[[noreturn]] void refuse_option_value(std::string_view name, const Json& value, const char* hint);

std::int64_t whole_number_option(std::string_view name, const Json& value);
std::string class_option(const Json& value);
std::string title_option(const Json& value);

} // namespace dt
