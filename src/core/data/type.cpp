#include "core/data/type.hpp"

#include <algorithm>
#include <array>

namespace dt {
namespace {

constexpr std::array<std::string_view, 15> names = {
    "text",      "char",        "citext",           "enum",    "uuid", "boolean",
    "integer",   "real",        "double precision", "numeric", "date", "time",
    "timestamp", "timestamptz", "interval"};

} // namespace

std::string_view type_name(Type type) {
    return names.at(static_cast<std::size_t>(type));
}

std::optional<Type> type_named(std::string_view name) {
    const auto* found = std::find(names.begin(), names.end(), name);
    if (found == names.end()) {
        return std::nullopt;
    }
    return static_cast<Type>(found - names.begin());
}

} // namespace dt
