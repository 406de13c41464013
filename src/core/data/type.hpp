// The closed list of column types.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace dt {

// abi/value.h lists these in the same order.
enum class Type : std::uint8_t {
    Text,
    Char,
    Citext,
    Enum,
    Uuid,
    Boolean,
    Integer,
    Real,
    Double,
    Numeric,
    Date,
    Time,
    Timestamp,
    Timestamptz,
    Interval,
};

// A textual value is its bytes; any other is a Key.
constexpr bool is_textual(Type type) {
    return type <= Type::Uuid;
}
constexpr bool is_ordered(Type type) {
    return type >= Type::Integer;
}
constexpr bool is_floating(Type type) {
    return type >= Type::Real && type <= Type::Numeric;
}
constexpr bool is_number(Type type) {
    return type == Type::Integer || is_floating(type);
}
constexpr bool is_temporal(Type type) {
    return type >= Type::Date;
}

std::string_view type_name(Type type);
std::optional<Type> type_named(std::string_view name);

} // namespace dt
