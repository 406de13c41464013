// What a model knows of the columns that it was trained on.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/data/accessor.hpp"
#include "core/data/calendar_part.hpp"
#include "core/data/number_loss.hpp"

namespace dt {

enum class Task : std::uint8_t { Classification, Regression };

struct Feature {
    std::string name;
    Type type = Type::Text;
    bool ordered = false;
    std::vector<std::string> categories;
    // A part of a column has the column's name, but a type of its own.
    std::optional<CalendarPart> part = {};

    // In training, the columns that the options `group` and `time` name are features too, but no
    // split tests them. A group's value is a hash of its column's.
    enum class Use : std::uint8_t { Splits, Groups, Times };
    Use use = Use::Splits;
    Type group_type = Type::Text;

    // A feature from inside a column has a name of its own, and is otherwise like a column.
    std::optional<Accessor> accessor = {};

    // Another tool's file has no types, so the column may hold any kind of number, or booleans.
    bool is_imported = false;
    // LightGBM can treat a number within `near_zero` of 0 as unknown. Only an ensemble has this.
    bool zero_is_missing = false;
    static constexpr double near_zero = 1e-35F;

    [[nodiscard]] const std::string& column_name() const {
        return accessor ? accessor->column : name;
    }

    [[nodiscard]] Type column_type() const {
        return part ? part->column_type : use == Use::Groups ? group_type : type;
    }
    [[nodiscard]] std::string_view option() const { return use == Use::Groups ? "group" : "time"; }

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

    NumberLoss loss = {};
    // With this column, the target is a rate: its value over the exposure, weighted by that.
    std::optional<std::string> exposure = {};

    // Finds a class by any spelling of its value.
    [[nodiscard]] std::optional<std::uint32_t> label_named(std::string_view spelling) const;
};

} // namespace dt
