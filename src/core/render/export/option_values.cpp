#include "core/render/export/option_values.hpp"

#include <algorithm>

#include "core/base/json_value.hpp"
#include "core/base/text.hpp"

namespace dt {

std::string known_option(const std::string& key, std::span<const std::string> names) {
    std::string name = lower_ascii(key);
    if (std::ranges::find(names, name) == names.end()) {
        const std::string hint = suggest(key, names);
        throw Error(Fault::InvalidArgument, concat("unknown option ", in_quotes(key)),
                    hint.empty() ? concat("The options are ", joined(names, ", "), ".") : hint);
    }
    return name;
}

void refuse_option_value(std::string_view name, const Json& value, const char* hint) {
    throw Error(
        Fault::InvalidArgument,
        concat("invalid value ", clipped(value.dump(), 100), " for option ", in_quotes(name)),
        hint);
}

std::int64_t whole_number_option(std::string_view name, const Json& value) {
    if (!value.is_number_integer()) {
        refuse_option_value(name, value, "It is a whole number.");
    }
    return value.is_number_unsigned() ? static_cast<std::int64_t>(std::min<std::uint64_t>(
                                            value.get<std::uint64_t>(), INT64_MAX))
                                      : value.get<std::int64_t>();
}

std::string class_option(const Json& value) {
    if (value.is_structured()) {
        refuse_option_value("class", value, "It is one of the model's classes.");
    }
    return value.is_string() ? value.get<std::string>() : value.dump();
}

std::string title_option(const Json& value) {
    if (!value.is_string() || trimmed(value.get<std::string>()).empty()) {
        refuse_option_value("title", value, "It is a string that is not blank.");
    }
    return value.get<std::string>();
}

} // namespace dt
