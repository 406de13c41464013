#include "core/render/sql_text.hpp"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "core/base/json.hpp"
#include "core/base/text.hpp"
#include "core/model/conditions.hpp"

namespace dt {
namespace {

bool needs_escape(char letter) {
    return static_cast<unsigned char>(letter) < ' ' || letter == 0x7F || letter == '\\';
}

// A quoted value takes its column's type, which keeps a real from being compared as a double.
std::string sql_value(const Feature& feature, const std::string& text) {
    const bool is_bare =
        feature.type == Type::Boolean ||
        (is_number(feature.type) && feature.type != Type::Real && !text.ends_with("Infinity"));
    return is_bare ? text : sql_literal(text);
}

// A model's type need not be its column's: an enum may lie under a domain, which has no operators,
// and text that was declared ordered has the type that it spells.
std::string_view sql_cast(const Feature& feature, bool may_be_text) {
    switch (feature.type) {
    case Type::Enum:
        return "::text";
    case Type::Numeric:
        return "::float8";
    case Type::Date:
        return may_be_text ? "::date" : "";
    case Type::Timestamp:
        return may_be_text ? "::timestamp" : "";
    default:
        return "";
    }
}

std::string sql_among(const Feature& feature, const std::string& column,
                      const std::vector<std::uint32_t>& categories) {
    constexpr std::size_t most_listed_anyway = 5;
    const bool negated =
        categories.size() > std::max(most_listed_anyway, feature.categories.size() / 2);
    std::vector<std::string> values;
    for (const std::uint32_t category :
         negated ? other_categories(feature, categories) : categories) {
        values.push_back(sql_value(feature, feature.categories[category]));
    }
    if (values.empty() || categories.size() == feature.categories.size()) {
        return categories.empty() ? "false" : "";
    }
    if (values.size() == 1) {
        return concat(column, negated ? " <> " : " = ", values.front());
    }
    return concat(column, negated ? " NOT IN (" : " IN (", joined(values, ", "), ")");
}

} // namespace

std::string sql_literal(std::string_view text) {
    std::string literal = std::any_of(text.begin(), text.end(), needs_escape) ? "E'" : "'";
    for (const char letter : text) {
        constexpr std::string_view hex = "0123456789ABCDEF";
        if (letter == '\'' || letter == '\\') {
            literal.append(2, letter);
        } else if (letter == '\n' || letter == '\t') {
            literal += letter == '\n' ? "\\n" : "\\t";
        } else if (needs_escape(letter)) {
            literal += concat("\\x", hex.substr(letter / 16, 1), hex.substr(letter % 16, 1));
        } else {
            literal += letter;
        }
    }
    return literal + "'";
}

bool declares_ordered(const Model& model) {
    return !Json::parse(model.options).value("ordered", Json()).empty();
}

std::string sql_condition(const Feature& feature, const std::string& column,
                          const Condition& condition, bool may_be_text) {
    const std::string compared = concat(column, sql_cast(feature, may_be_text));
    if (!feature.ordered) {
        return sql_among(feature, compared, condition.categories);
    }
    if (feature.has_categories()) {
        // Listed, since the order of text in SQL depends on its collation.
        std::vector<std::uint32_t> within;
        for (std::uint32_t category = 0; category < feature.categories.size(); ++category) {
            if (condition.admits({category})) {
                within.push_back(category);
            }
        }
        return sql_among(feature, compared, within);
    }
    std::vector<std::string> bounds;
    if (condition.above) {
        bounds.push_back(
            concat(compared, " > ", sql_value(feature, threshold_text(feature, *condition.above))));
    }
    if (condition.up_to) {
        bounds.push_back(concat(
            compared, " <= ", sql_value(feature, threshold_text(feature, *condition.up_to))));
    }
    return joined(bounds, " AND ");
}

} // namespace dt
