#include "core/render/sql/postgresql_dialect.hpp"

#include "core/base/result_set.hpp"
#include "core/base/text.hpp"
#include "core/model/link.hpp"
#include "core/render/sql/sums.hpp"
#include "core/render/sql_text.hpp"

namespace dt {
namespace {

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

} // namespace

std::string PostgresqlDialect::column(std::uint32_t feature) const {
    return columns_[feature];
}

std::string PostgresqlDialect::plain_operand(std::uint32_t feature, bool may_be_text) const {
    const Feature& tested = model_.features[feature];
    return concat(sql_part(tested, columns_[feature]), sql_cast(tested, may_be_text));
}

// The cast of an enum to text is not immutable, and citext's operators may be off the search path.
// With an untyped NULL, coalesce strips a domain.
std::string PostgresqlDialect::operand(std::uint32_t feature, bool may_be_text) const {
    const Type type = model_.features[feature].type;
    return type == Type::Enum ? concat("coalesce(", columns_[feature], ", NULL)")
           : type == Type::Citext
               ? concat("lower(", columns_[feature], "::text COLLATE \"default\")")
               : plain_operand(feature, may_be_text);
}

std::optional<SqlDialect::Guard> PostgresqlDialect::guard(std::uint32_t /*feature*/,
                                                          bool /*may_be_text*/) const {
    return std::nullopt;
}

std::string PostgresqlDialect::as_double(const std::string& value) const {
    return value + "::float8";
}

std::string PostgresqlDialect::as_text(const std::string& value) const {
    return value + "::text";
}

std::vector<std::string> PostgresqlDialect::spellings(const Feature& feature,
                                                      const std::string& value) const {
    return {sql_value(feature, value)};
}

std::string PostgresqlDialect::membership(const std::string& operand,
                                          std::span<const std::string> values, bool negated) const {
    return sql_in(operand, values, negated);
}

std::string PostgresqlDialect::comparison(const Feature& feature, const std::string& operand,
                                          Side side, Point bound) const {
    return concat(operand, side == Side::Above ? " > " : " <= ",
                  sql_value(feature, threshold_text(feature, bound)));
}

std::string PostgresqlDialect::truth(bool value) const {
    return value ? "true" : "false";
}

std::string PostgresqlDialect::is_not_true(const std::string& condition) const {
    return concat("(", condition, ") IS NOT TRUE");
}

std::string PostgresqlDialect::text(std::string_view text) const {
    return sql_literal(text);
}

std::string PostgresqlDialect::number(double number) const {
    return as_double(number_text(number));
}

std::string PostgresqlDialect::term(double number) const {
    return adds_reals_ ? concat(static_cast<float>(number), "::real")
                       : as_double(number_text(number));
}

std::string PostgresqlDialect::further_term(double number) const {
    return term(number);
}

SqlDialect::Nesting PostgresqlDialect::nesting() const {
    return {.readable_levels = 100, .most_levels = SIZE_MAX};
}

std::size_t PostgresqlDialect::terms_in_block(std::size_t /*terms*/) const {
    return block_terms;
}

std::string PostgresqlDialect::margin(const std::string& sum) const {
    return adds_reals_ ? concat("((", sum, ")::float8)") : concat("(", sum, ")");
}

std::string PostgresqlDialect::odds(const std::string& margin, bool /*is_narrow*/) const {
    return concat("exp(greatest(", -widest_margin, ", least(", widest_margin, ", ", margin, ")))");
}

std::string PostgresqlDialect::wide_softmax(std::span<const std::string> margins,
                                            std::uint32_t label) const {
    check_result_size(total_size(margins) * (margins.size() + 4));
    const auto share = [&](const std::string& shift) {
        return sql_share(*this, label, margins.size(),
                         [&](std::size_t i) { return odds(margins[i] + shift, false); });
    };
    return concat("CASE WHEN greatest(abs", joined(margins, ",\nabs"), ") <= ", widest_margin,
                  "\nTHEN ", share(""), "\nELSE ",
                  share(concat(" - greatest(", joined(margins, ",\n"), ")")), " END");
}

std::string PostgresqlDialect::probability(const std::string& share) const {
    return concat("least(1, ", share, ")");
}

// An expression cannot name a value to use it twice, so each score is paired with its class's
// number, and the pairs are compared as arrays.
std::string PostgresqlDialect::best(std::span<const std::string> names,
                                    std::span<const std::string> scores) const {
    std::string pairs;
    for (std::size_t i = 0; i < scores.size(); ++i) {
        pairs += concat(i == 0 ? "" : ",", "\nARRAY[", scores[i], ", -", i + 1, "]");
    }
    return concat("(ARRAY[", joined(names, ", "), "])[-(greatest(", pairs, "))[2]]");
}

// Plain SQL cannot raise an error, but a failing cast shows its text.
std::string PostgresqlDialect::result(const std::string& answer,
                                      const std::string& complaint) const {
    // A lone literal would have no type.
    const std::string typed = answer.ends_with('\'') ? as_text(answer) : answer;
    return complaint.empty()
               ? typed
               : concat("CASE WHEN ", complaint, "::integer IS NULL THEN ", typed, " END");
}

} // namespace dt
