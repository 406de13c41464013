#include "core/render/onnx/calendar_parts.hpp"

#include <chrono>

#include "core/render/onnx/search.hpp"

namespace dt::onnx::writer {
namespace {

// The calendar repeats after an era, weekdays included.
constexpr int years_an_era = 400;
constexpr std::int64_t days_an_era = 146'097;

std::chrono::sys_days new_year(int year) {
    return std::chrono::year{year} / 1 / 1;
}

// Lists the part for each day of a common year, and from position 365 on, of a leap year.
Integers parts_by_day(CalendarPart::Field field) {
    Integers parts;
    for (auto day = new_year(1971); day < new_year(1973); day += std::chrono::days{1}) {
        const std::chrono::year_month_day date{day};
        parts.push_back(field == CalendarPart::Field::Day ? static_cast<unsigned>(date.day())
                                                          : static_cast<unsigned>(date.month()));
    }
    return parts;
}

} // namespace

Name calendar_part_of(Graph& graph, const CalendarPart& part, const Name& values) {
    using Field = CalendarPart::Field;
    const auto with = [&](const char* type, const Name& left, std::int64_t right) {
        return graph.op(type, {left, graph.integer(right)});
    };
    // Mod gives no negative result here, so each Div after it rounds down.
    constexpr std::int64_t hour = 3'600'000'000;
    constexpr std::int64_t day = 24 * hour;
    if (part.field == Field::Hour) {
        return with("Div", with("Mod", values, day), hour);
    }
    const Name days = part.column_type == Type::Date
                          ? with("Mod", values, days_an_era)
                          : with("Div", with("Mod", values, days_an_era * day), day);
    if (part.field == Field::Weekday) {
        const Integers from_thursday{4, 5, 6, 7, 1, 2, 3};
        return graph.op("Gather", {graph.list(from_thursday), with("Mod", days, 7)});
    }
    Integers year_ends;
    Integers offsets; // Each turns a day of the era into the result, or its place in the list.
    for (int year = 1970; year < 1970 + years_an_era; ++year) {
        const std::int64_t start = (new_year(year) - new_year(1970)).count();
        const bool is_leap = std::chrono::year{year}.is_leap();
        year_ends.push_back(start + (is_leap ? 365 : 364));
        offsets.push_back(start - (part.field == Field::DayOfYear ? 1 : is_leap ? 365 : 0));
    }
    const Name year = count_items(graph, year_ends, "Less", days);
    const Name place = graph.op("Sub", {days, graph.op("Gather", {graph.list(offsets), year})});
    return part.field == Field::DayOfYear
               ? place
               : graph.op("Gather", {graph.list(parts_by_day(part.field)), place});
}

} // namespace dt::onnx::writer
