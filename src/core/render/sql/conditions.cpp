#include "core/render/sql/conditions.hpp"

#include <algorithm>
#include <array>

#include "core/base/text.hpp"
#include "core/data/value.hpp"
#include "core/model/conditions.hpp"
#include "core/render/sql/imported_operand.hpp"
#include "core/render/sql_text.hpp"

namespace dt {
namespace {

// The operand of a membership is in parentheses, which only a comparison needs.
std::string sql_answer(const std::string& operand, bool answer) {
    return concat(answer ? "" : "NOT ", operand.substr(1, operand.size() - 2));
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

// An enum's column would refuse a category that is not among its labels, so it is read as text.
std::string imported_category(const SqlDialect& dialect, const Feature& feature,
                              const std::string& column,
                              const std::vector<std::uint32_t>& categories) {
    if (feature.type == Type::Char) { // The column may be text that kept its padding.
        return concat("rtrim(", dialect.as_text(column), ", ' ')");
    }
    if (!is_floating(feature.type)) {
        return is_textual(feature.type) ? dialect.as_text(column) : column;
    }
    std::vector<double> numbers(categories.size());
    std::ranges::transform(categories, numbers.begin(), [&](std::uint32_t i) {
        return number_of(parse_point(feature.type, feature.categories[i]).value_or(Point{}).key);
    });
    return feature.type == Type::Real ? sql_imported_real(dialect, column, numbers)
                                      : sql_imported_number(dialect, column, numbers);
}

bool reaches_zero(const Condition& range) {
    return (!range.above || number_of(range.above->key) < Feature::near_zero) &&
           (!range.up_to || number_of(range.up_to->key) >= -Feature::near_zero);
}

std::string both(const std::string& first, const std::string& second) {
    return concat(first, first.empty() || second.empty() ? "" : " AND ", second);
}

} // namespace

SqlConditions::SqlConditions(const Model& model, const SqlDialect& dialect)
    : model_(model), dialect_(dialect), may_be_text_(declares_ordered(model)) {}

std::string SqlConditions::list(std::uint32_t feature, const std::string& operand,
                                const std::vector<std::uint32_t>& categories, bool negated) const {
    const Feature& tested = model_.features[feature];
    if (categories.empty()) {
        return negated ? operand + " IS NOT NULL" : dialect_.truth(false);
    }
    if (const auto answer = admitted_answer(tested, {0, {}, {}, categories}, negated)) {
        return sql_answer(operand, *answer);
    }
    std::vector<std::string> values;
    for (const std::uint32_t category : categories) {
        for (std::string& spelling : dialect_.spellings(tested, tested.categories[category])) {
            values.push_back(std::move(spelling));
        }
    }
    const std::string value =
        tested.is_imported
            ? imported_category(dialect_, tested, dialect_.column(feature), categories)
            : operand;
    return dialect_.membership(value, values, negated);
}

std::string SqlConditions::range(const std::string& operand, const Condition& range) const {
    const Feature& feature = model_.features[range.feature];
    if (const auto answer = admitted_answer(feature, range)) {
        return sql_answer(operand, *answer);
    }
    const auto bound = [&](SqlDialect::Side side, std::optional<Point> point) {
        if (!point) {
            return std::string();
        }
        const std::array numbers{number_of(point->key)};
        return dialect_.comparison(
            feature,
            feature.is_imported ? sql_imported_number(dialect_, operand, numbers) : operand, side,
            *point);
    };
    return both(bound(SqlDialect::Side::Above, range.above),
                bound(SqlDialect::Side::UpTo, range.up_to));
}

// The SQL is empty where the column cannot hold NaN.
std::string SqlConditions::is_not_nan(std::uint32_t feature, const std::string& operand) const {
    const Feature& tested = model_.features[feature];
    if (tested.is_imported && is_number(tested.type)) {
        return dialect_.as_double(dialect_.column(feature)) + " <> 'NaN'";
    }
    return is_floating(tested.type) ? operand + " <> 'NaN'" : "";
}

std::string SqlConditions::brief(const std::string& plain_operand,
                                 const Condition& condition) const {
    const Feature& feature = model_.features[condition.feature];
    if (!feature.has_categories()) {
        return range(plain_operand, condition);
    }
    constexpr std::size_t most_listed_anyway = 5;
    const std::vector<std::uint32_t> admitted = admitted_categories(feature, condition);
    if (!admitted.empty() && admitted.size() == feature.categories.size()) {
        return "";
    }
    const bool negated =
        admitted.size() > std::max(most_listed_anyway, feature.categories.size() / 2);
    return list(condition.feature, plain_operand,
                negated ? other_categories(feature, admitted) : admitted, negated);
}

std::string SqlConditions::known(const Condition& condition) const {
    const Feature& feature = model_.features[condition.feature];
    const std::string operand = dialect_.operand(condition.feature, may_be_text_);
    if (feature.has_categories()) {
        return list(condition.feature, operand, admitted_categories(feature, condition), false);
    }
    std::string sql = range(operand, condition);
    if (!condition.up_to) { // NaN sorts above every number.
        sql = both(sql, is_not_nan(condition.feature, operand));
    }
    if (feature.zero_is_missing && reaches_zero(condition)) {
        sql =
            both(sql, dialect_.comparison(feature, concat("abs(", dialect_.as_double(operand), ")"),
                                          SqlDialect::Side::Above, {key_of(Feature::near_zero)}));
    }
    return sql.empty() ? operand + " IS NOT NULL" : sql;
}

std::string SqlConditions::all_but(std::uint32_t feature,
                                   const std::vector<std::uint32_t>& categories) const {
    const std::string operand = dialect_.operand(feature, false);
    return both(list(feature, operand, categories, true), is_not_nan(feature, operand));
}

std::string SqlConditions::known_or_unseen(const Condition& condition) const {
    const Feature& feature = model_.features[condition.feature];
    std::vector<std::uint32_t> admitted = admitted_categories(feature, condition);
    std::ranges::sort(admitted);
    return all_but(condition.feature, other_categories(feature, admitted));
}

std::string SqlConditions::unseen(std::uint32_t feature) const {
    return all_but(feature, other_categories(model_.features[feature], {}));
}

} // namespace dt
