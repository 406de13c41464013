// Dates, times and intervals as text that no DateStyle, IntervalStyle or TimeZone changes.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/data/key.hpp"

namespace dt {

// Writes ISO 8601 in UTC, as PostgreSQL prints it, and an interval as days and a time.
std::string temporal_text(Type type, Key key);

// Reads what temporal_text() writes, and ISO 8601's "T", "Z" and offsets. A timestamp read as a
// date loses its time, and a date read as a timestamp is its midnight.
std::optional<Key> parse_temporal(Type type, std::string_view text);

} // namespace dt
