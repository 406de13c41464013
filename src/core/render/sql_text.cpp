#include "core/render/sql_text.hpp"

#include <algorithm>

#include "core/base/json_value.hpp"
#include "core/base/text.hpp"
#include "core/model/conditions.hpp"
#include "core/render/phrases.hpp"

namespace dt {
namespace {

// A quoted value takes its column's type, which keeps a real from being compared as a double.
std::string sql_value(const Feature& feature, const std::string& text) {
    const bool is_bare =
        feature.type == Type::Boolean ||
        (is_number(feature.type) && feature.type != Type::Real && !text.ends_with("Infinity"));
    return is_bare ? text : sql_literal(text);
}

bool is_from_json(const Feature& feature) {
    return feature.accessor && is_json(feature.accessor->container);
}

// PostgreSQL converts a numeric to a double through its text, so one cast does the work of two.
std::string inner_operand(const Feature& feature, const Accessor& accessor,
                          const std::string& column) {
    std::string sql = accessor.sql(column, feature.column_type());
    if (is_from_json(feature) && feature.type == Type::Numeric) {
        constexpr std::string_view cast = "::numeric";
        sql.replace(sql.rfind(cast), cast.size(), "::float8");
    }
    return accessor.element ? concat("(", sql, ")") : sql;
}

// The operand of a membership is in parentheses, which only a comparison needs.
std::string sql_answer(const std::string& operand, bool answer) {
    return concat(answer ? "" : "NOT ", operand.substr(1, operand.size() - 2));
}

// A model's type need not be its column's: an enum may lie under a domain, which has no operators,
// and text that was declared ordered has the type that it spells.
std::string_view sql_cast(const Feature& feature, bool may_be_text) {
    if (is_from_json(feature)) { // Its operand has the cast.
        return "";
    }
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

// The cast of an enum to text is not immutable, and citext's operators may be off the search path.
// With an untyped NULL, coalesce strips a domain.
std::string sql_immutable_operand(const Feature& feature, const std::string& column,
                                  bool may_be_text) {
    return feature.type == Type::Enum ? concat("coalesce(", column, ", NULL)")
           : feature.type == Type::Citext
               ? concat("lower(", column, "::text COLLATE \"default\")")
               : concat(sql_part(feature, column), sql_cast(feature, may_be_text));
}

// Ordered categories are listed too, since the order of text in SQL depends on its collation.
std::vector<std::uint32_t> admitted_categories(const Feature& feature, const Condition& condition) {
    if (!feature.ordered) {
        return condition.categories;
    }
    std::vector<std::uint32_t> within;
    for (std::uint32_t category = 0; category < feature.categories.size(); ++category) {
        if (condition.admits({category})) {
            within.push_back(category);
        }
    }
    return within;
}

std::string sql_list(const Feature& feature, const std::string& operand,
                     const std::vector<std::uint32_t>& categories, bool negated) {
    if (categories.empty()) {
        return negated ? operand + " IS NOT NULL" : "false";
    }
    if (const auto answer = admitted_answer(feature, {0, {}, {}, categories}, negated)) {
        return sql_answer(operand, *answer);
    }
    const std::string values = join_each(categories, ", ", [&](std::uint32_t i) {
        return sql_value(feature, feature.categories[i]);
    });
    return categories.size() == 1 ? concat(operand, negated ? " <> " : " = ", values)
                                  : concat(operand, negated ? " NOT IN (" : " IN (", values, ")");
}

std::string sql_range(const Feature& feature, const std::string& operand, const Condition& range) {
    if (const auto answer = admitted_answer(feature, range)) {
        return sql_answer(operand, *answer);
    }
    const auto bound = [&](std::string_view comparison, std::optional<Point> point) {
        return point ? concat(operand, comparison,
                              sql_value(feature, threshold_text(feature, *point)))
                     : "";
    };
    return concat(bound(" > ", range.above), range.above && range.up_to ? " AND " : "",
                  bound(" <= ", range.up_to));
}

} // namespace

bool declares_ordered(const Model& model) {
    return !Json::parse(model.options).value("ordered", Json()).empty();
}

std::vector<std::string> sql_operands(const Model& model, std::vector<std::string> columns) {
    for (std::size_t i = 0; i < model.features.size(); ++i) {
        if (const Feature& feature = model.features[i]; feature.accessor) {
            columns[i] = inner_operand(feature, *feature.accessor, columns.at(i));
        }
    }
    return columns;
}

bool is_membership(const Feature& feature) {
    return feature.accessor && feature.accessor->element;
}

std::optional<bool> admitted_answer(const Feature& feature, const Condition& condition,
                                    bool negated) {
    if (!is_membership(feature)) {
        return std::nullopt;
    }
    if (condition.categories.size() == 1) {
        return (feature.categories[condition.categories.front()] == "true") != negated;
    }
    const std::optional<Point> bound = condition.above ? condition.above : condition.up_to;
    if (bound && !(condition.above && condition.up_to) &&
        threshold_text(feature, *bound) == "false") {
        return condition.above.has_value() != negated;
    }
    return std::nullopt;
}

std::string sql_part(const Feature& feature, const std::string& column) {
    return feature.part
               ? concat("extract(", feature.part->name(), " FROM ", column,
                        feature.column_type() == Type::Timestamptz ? " AT TIME ZONE 'UTC')" : ")")
               : column;
}

std::string sql_condition(const Feature& feature, const std::string& column,
                          const Condition& condition, bool may_be_text) {
    const std::string operand = concat(sql_part(feature, column), sql_cast(feature, may_be_text));
    if (!feature.has_categories()) {
        return sql_range(feature, operand, condition);
    }
    constexpr std::size_t most_listed_anyway = 5;
    const std::vector<std::uint32_t> admitted = admitted_categories(feature, condition);
    if (!admitted.empty() && admitted.size() == feature.categories.size()) {
        return "";
    }
    const bool negated =
        admitted.size() > std::max(most_listed_anyway, feature.categories.size() / 2);
    return sql_list(feature, operand, negated ? other_categories(feature, admitted) : admitted,
                    negated);
}

std::string sql_known_condition(const Feature& feature, const std::string& column,
                                const Condition& condition, bool may_be_text) {
    const std::string operand = sql_immutable_operand(feature, column, may_be_text);
    if (feature.has_categories()) {
        return sql_list(feature, operand, admitted_categories(feature, condition), false);
    }
    std::string range = sql_range(feature, operand, condition);
    if (is_floating(feature.type) && !condition.up_to) { // NaN sorts above every number
        range += concat(range.empty() ? "" : " AND ", operand, " <> 'NaN'");
    }
    return range.empty() ? operand + " IS NOT NULL" : range;
}

std::string sql_condition_or_unseen(const Feature& feature, const std::string& column,
                                    const Condition& condition) {
    const std::string operand = sql_immutable_operand(feature, column, false);
    std::vector<std::uint32_t> admitted = admitted_categories(feature, condition);
    std::ranges::sort(admitted);
    return concat(sql_list(feature, operand, other_categories(feature, admitted), true),
                  is_floating(feature.type) ? concat(" AND ", operand, " <> 'NaN'") : "");
}

std::string sql_unseen_condition(const Feature& feature, const std::string& column) {
    Feature unordered = feature;
    unordered.ordered = false;
    return sql_condition_or_unseen(unordered, column, {});
}

} // namespace dt
