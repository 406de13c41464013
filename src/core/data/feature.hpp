// What a model knows of the columns that it was trained on.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/data/calendar_part.hpp"

namespace dt {

enum class Task : std::uint8_t { Classification, Regression };

struct Feature {
    std::string name;
    Type type = Type::Text;
    bool ordered = false;
    std::vector<std::string> categories;
    // A part of a column has the column's name, but a type of its own.
    std::optional<CalendarPart> part = {};

    [[nodiscard]] Type column_type() const { return part ? part->column_type : type; }

    // Where ordered text is compared, its key is its position among the categories.
    [[nodiscard]] bool has_categories() const { return !ordered || is_textual(type); }
};

// Returns for each feature the position of the one that is its whole column.
std::vector<std::uint32_t> whole_columns(std::span<const Feature> features);

struct Target {
    std::string name;
    Type type = Type::Text;
    Task task = Task::Classification;
    std::vector<std::string> classes; // in bytewise order
    std::uint32_t positive = 1;       // Of two classes, monotone constraints are about this one.

    // Finds a class by any spelling of its value.
    [[nodiscard]] std::optional<std::uint32_t> label_named(std::string_view spelling) const;
};

} // namespace dt
