// The parts of a date or timestamp that repeat, such as its weekday.
#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "core/data/key.hpp"

namespace dt {

struct CalendarPart {
    enum class Field : std::uint8_t { Hour, Weekday, Day, Month, DayOfYear };
    // The fields have the names that SQL's extract gives them.
    static constexpr std::array<std::string_view, 5> names{"hour", "isodow", "day", "month", "doy"};

    Field field = Field::Hour;
    Type column_type = Type::Timestamp;

    [[nodiscard]] std::string_view name() const {
        return names.at(static_cast<std::size_t>(field));
    }

    // Whether values of that type have this field.
    [[nodiscard]] bool exists() const {
        return field <= Field::DayOfYear &&
               (column_type == Type::Timestamp || column_type == Type::Timestamptz ||
                (column_type == Type::Date && field != Field::Hour));
    }

    // A timestamptz is read in UTC. As in SQL, an infinite value has no parts.
    [[nodiscard]] std::optional<Key> of(Key key) const;

    template <class Wire>
    void fields(Wire& wire) {
        wire(field, column_type);
    }
};

} // namespace dt
