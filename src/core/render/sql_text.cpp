#include "core/render/sql_text.hpp"

#include "core/base/json_value.hpp"
#include "core/base/text.hpp"

namespace dt {
namespace {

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

bool is_from_json(const Feature& feature) {
    return feature.accessor && is_json(feature.accessor->container);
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

std::string sql_in(const std::string& operand, std::span<const std::string> values, bool negated) {
    return values.size() == 1
               ? concat(operand, negated ? " <> " : " = ", values.front())
               : concat(operand, negated ? " NOT IN (" : " IN (", joined(values, ", "), ")");
}

std::string sql_part(const Feature& feature, const std::string& column) {
    return feature.part
               ? concat("extract(", feature.part->name(), " FROM ", column,
                        feature.column_type() == Type::Timestamptz ? " AT TIME ZONE 'UTC')" : ")")
               : column;
}

} // namespace dt
