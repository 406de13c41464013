#include "core/render/sql/iso_text.hpp"

#include "core/base/text.hpp"

namespace dt {
namespace {

template <class Start>
std::string sql_digits(const std::string& text, const Start& start, int count) {
    return concat("CAST(substr(", text, ", ", start, ", ", count, ") AS INTEGER)");
}

// The databases divide integers differently, so this is Gauss's formula, which needs only
// remainders. It takes those of the year from yyyymm - 3, which starts each year in March.
std::string sql_weekday(const std::string& text, const std::string& month, const std::string& day) {
    const std::string months =
        concat("(CAST(replace(substr(", text, ", 1, 7), '-', '') AS INTEGER) - 3)");
    return concat("((", months, " % 400 * 6 + ", months, " % 10000 * 2 + ", months,
                  " % 40000 * 3 + ", sql_digits("'651054210542'", month, 1), " + ", day,
                  ") % 7 + 1)");
}

std::string sql_day_of_year(const std::string& text, const std::string& month,
                            const std::string& day) {
    const std::string year = sql_digits(text, 1, 4);
    const std::string days_before =
        sql_digits("'000031059090120151181212243273304334'", month + " * 3 - 2", 3);
    return concat("(", days_before, " + ", day, " + CASE WHEN ", year, " % 4 = 0 AND ", month,
                  " > 2 AND ", year, " % 400 NOT IN (100, 200, 300) THEN 1 ELSE 0 END)");
}

} // namespace

std::string sql_is_iso_text(const std::string& text, Type type) {
    return concat(text, " LIKE '____-__-__' OR ", text,
                  " LIKE '____-__-__ __:__%' AND ltrim(substr(", text, ", 17), ':.0123456789')",
                  type == Type::Timestamptz ? " IN ('', '+00', '+00:00')" : " = ''");
}

std::string sql_is_iso_time(const std::string& text) {
    return concat(text, " LIKE '__:__%' AND ltrim(", text, ", ':.0123456789') = ''");
}

std::string sql_part_of_text(const std::string& text, CalendarPart::Field field) {
    using Field = CalendarPart::Field;
    const std::string month = sql_digits(text, 6, 2);
    const std::string day = sql_digits(text, 9, 2);
    return field == Field::Hour      ? sql_digits(text, 12, 2)
           : field == Field::Day     ? day
           : field == Field::Month   ? month
           : field == Field::Weekday ? sql_weekday(text, month, day)
                                     : sql_day_of_year(text, month, day);
}

} // namespace dt
