// SQL that reads a date or timestamp from its ISO 8601 text, which is all that SQLite has of it.
#pragma once

#include <string>

#include "core/data/calendar_part.hpp"

namespace dt {

// The SQL is true if the text has a form from which its parts can be read, and that sorts by time.
std::string sql_is_iso_text(const std::string& text, Type type);

// The SQL is true if the text is a time of day that sorts by time.
std::string sql_is_iso_time(const std::string& text);

std::string sql_part_of_text(const std::string& text, CalendarPart::Field field);

} // namespace dt
