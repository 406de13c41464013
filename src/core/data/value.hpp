// Single values: their one spelling, and conversion from one type to another.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/data/key.hpp"

namespace dt {

// A value as the host hands it over.
struct Value {
    Type type = Type::Text;
    bool is_null = true;
    std::int64_t bits = 0; // see key_from_bits()
    std::string_view text; // for a textual type
};

// The spelling of a point of a type that is not textual. It reads back exactly.
std::string point_text(Type type, Point point);
std::string value_text(const Value& value);

// The result is the same for all spellings of one value, such as the numerics 1.0 and 1.00.
std::string comparable_text(Type type, std::string_view text);

// Returns nothing if the text is not of that type, or is NaN.
std::optional<Point> parse_point(Type type, std::string_view text);
bool is_nan_text(std::string_view text);

// Returns the text as a column of the textual `type` would hold it, using `storage` if it has to
// change, or nothing if it is not of that type.
std::optional<std::string_view> parse_textual(Type type, std::string_view text,
                                              std::string& storage);

} // namespace dt
