#include "core/data/accessor.hpp"

#include <algorithm>
#include <span>

#include "core/base/json.hpp"
#include "core/base/limits.hpp"
#include "core/base/sql_literal.hpp"
#include "core/base/text.hpp"

namespace dt {
namespace {

bool is_simple_word(std::string_view text) {
    return !text.empty() && text.find_first_not_of("abcdefghijklmnopqrstuvwxyz_0123456789") ==
                                std::string_view::npos;
}

std::string doubling(std::string_view text, char quote, std::string_view doubled) {
    std::string result(1, quote);
    for (const char letter : text) {
        result.append(doubled.find(letter) == std::string_view::npos ? 1 : 2, letter);
    }
    return result + quote;
}

// Only the host knows the keywords, so SQL that is to be run gets the column from there.
std::string column_label(const std::string& column) {
    return is_simple_word(column) && column.front() > '9' ? column : doubling(column, '"', "\"");
}

std::string json_at(const Accessor& accessor, const std::string& column, bool as_text) {
    std::string sql = concat(column, accessor.container == Container::Json ? "::jsonb" : "");
    for (const std::string& key : accessor.path) {
        sql +=
            concat(as_text && &key == &accessor.path.back() ? " ->> " : " -> ", sql_literal(key));
    }
    return as_text && accessor.path.empty() ? sql + " #>> '{}'" : sql;
}

std::string has_element(const Accessor& accessor, const std::string& column,
                        const std::string& element) {
    if (is_json(accessor.container)) {
        return concat(json_at(accessor, column, false), " @> ",
                      sql_literal(accessor.is_bare ? element : json_string(element)));
    }
    if (accessor.container == Container::Tsvector) {
        return concat(
            column, " @@ ",
            sql_literal(is_simple_word(element) ? element : doubling(element, '\'', "'\\")),
            "::tsquery");
    }
    return concat(accessor.is_bare ? element : sql_literal(element), " = ANY (", column, ")");
}

bool is_whole_number(std::string_view text) {
    text.remove_prefix(text.starts_with('-') ? 1 : 0);
    return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

} // namespace

std::string Accessor::name() const {
    return container == Container::Money ? column : sql(Type::Text);
}

std::string Accessor::dotted_name() const {
    std::string name = column;
    for (const std::string& key : path) {
        name += concat(".", key);
    }
    return element                    ? concat(name, ".", *element)
           : has_positions(container) ? concat(name, ".", position)
                                      : name;
}

std::string Accessor::sql(Type type) const {
    return sql(column_label(column), type);
}

std::string Accessor::sql(const std::string& quoted, Type type) const {
    if (element) {
        return has_element(*this, quoted, *element);
    }
    if (has_positions(container)) {
        return concat(container == Container::Vector ? concat("(", quoted, "::real[])") : quoted,
                      "[", position, "]");
    }
    if (container == Container::Money) {
        return quoted + "::numeric";
    }
    if (type == Type::Text) {
        return json_at(*this, quoted, true);
    }
    const std::string cast = concat("(", json_at(*this, quoted, true), ")::", type_name(type));
    return is_mixed ? concat("CASE jsonb_typeof(", json_at(*this, quoted, false),
                             ") WHEN 'number' THEN ", cast, " END")
                    : cast;
}

bool Accessor::is_sound(Type type) const {
    using enum Container;
    if (container > Money || column.empty() ||
        path.size() > (is_json(container) ? limits::path_keys : 0) ||
        (is_mixed && (type != Type::Numeric || !is_json(container)))) {
        return false;
    }
    if (element) {
        const bool is_truth = is_json(container) && (element == "true" || element == "false");
        return type == Type::Boolean && container <= Tsvector &&
               (is_json(container) || is_bare == (container == Integers)) &&
               (!is_bare || is_truth || is_whole_number(*element));
    }
    constexpr std::array of_json{Type::Text, Type::Boolean,   Type::Numeric,
                                 Type::Date, Type::Timestamp, Type::Timestamptz};
    return is_json(container)   ? std::ranges::find(of_json, type) != of_json.end()
           : container == Money ? type == Type::Numeric
                                : has_positions(container) && is_floating(type);
}

} // namespace dt
