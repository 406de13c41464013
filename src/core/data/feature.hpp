// What a model knows of the columns that it was trained on.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/data/type.hpp"

namespace dt {

enum class Task : std::uint8_t { Classification, Regression };

struct Feature {
    std::string name;
    Type type = Type::Text;
    bool ordered = false;
    std::vector<std::string> categories;

    // Where ordered text is compared, its key is its position among the categories.
    [[nodiscard]] bool has_categories() const { return !ordered || is_textual(type); }
};

struct Target {
    std::string name;
    Type type = Type::Text;
    Task task = Task::Classification;
    std::vector<std::string> classes; // in bytewise order

    // Finds a class by any spelling of its value.
    [[nodiscard]] std::optional<std::uint32_t> label_named(std::string_view spelling) const;
};

} // namespace dt
