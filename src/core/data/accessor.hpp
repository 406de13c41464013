// How a feature is taken from inside a column: by a path, as an element, or at a position.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "core/data/type.hpp"

namespace dt {

// A kind of column that holds features. abi/accessor.h lists these in the same order.
enum class Container : std::uint8_t {
    Jsonb,
    Json,
    Texts,
    Integers,
    Tsvector,
    Numbers,
    Vector,
    Money
};
constexpr std::array<std::string_view, 8> container_names{
    "jsonb", "json", "texts", "integers", "tsvector", "numbers", "vector", "money"};

constexpr bool is_json(Container container) {
    return container <= Container::Json;
}
constexpr bool has_positions(Container container) {
    return container == Container::Numbers || container == Container::Vector;
}

struct Accessor {
    std::string column;
    Container container = Container::Jsonb;
    std::vector<std::string> path = {}; // of keys, in JSON
    // With an element, the feature is whether the set has it.
    std::optional<std::string> element = {};
    bool is_bare = false; // The element is a whole number or a boolean.
    std::int32_t position = 0;
    bool is_mixed = false; // A JSON value that is no number counts as NULL.

    // The feature's name is the SQL for it, without a cast.
    [[nodiscard]] std::string name() const;
    // A name that is easier to type, such as attrs.plan. Two features may share it.
    [[nodiscard]] std::string dotted_name() const;
    // `quoted` is the column. That of an element is a comparison, without parentheses.
    [[nodiscard]] std::string sql(const std::string& quoted, Type type) const;
    [[nodiscard]] std::string sql(Type type) const;

    // Whether training could have made it for a feature of that type.
    [[nodiscard]] bool is_sound(Type type) const;

    template <class Wire>
    void fields(Wire& wire) {
        wire(column, container, path, element, is_bare, position, is_mixed);
    }
};

} // namespace dt
