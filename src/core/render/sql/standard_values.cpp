// The standard dialect's columns and literals.
#include <algorithm>
#include <array>
#include <bit>
#include <cfloat>
#include <charconv>
#include <cmath>

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/data/value.hpp"
#include "core/render/sql/iso_text.hpp"
#include "core/render/sql/standard_dialect.hpp"

namespace dt {
namespace {

[[noreturn]] void refuse_test(const Feature& feature, std::string_view reason, const char* hint) {
    throw Error(Fault::Unsupported,
                concat("the dialect cannot test ", in_quotes(feature.name), ", since ", reason),
                hint);
}

std::string with_doubled(std::string_view text, char special) {
    std::string doubled;
    for (const char letter : text) {
        doubled.append(letter == special ? 2 : 1, letter);
    }
    return doubled;
}

bool is_all_ascii(const std::string& text) {
    return std::ranges::all_of(text, [](unsigned char letter) { return letter < 0x80; });
}

bool is_instant(Type type) {
    return type == Type::Date || type == Type::Timestamp || type == Type::Timestamptz;
}

// Training finds these two types in text.
bool may_come_from_text(const Feature& feature, bool may_be_text) {
    return may_be_text && (feature.type == Type::Date || feature.type == Type::Timestamp);
}

// Old versions of SQLite round twice as they read a number. That can change the shortest digits'
// value by a bit, but not that of a few decimals or of 17 digits.
std::string exact_literal(double number) {
    const std::string shortest = number_text(number);
    const std::size_t point = std::min(shortest.find('.'), shortest.size());
    if (shortest.find('e') == std::string::npos &&
        shortest.size() <= std::min<std::size_t>(15, point + 5)) {
        return shortest + "e0";
    }
    std::array<char, 32> digits{};
    const auto written = std::to_chars(digits.data(), digits.data() + digits.size(), number,
                                       std::chars_format::scientific, DBL_DECIMAL_DIG - 1);
    return {digits.data(), written.ptr};
}

// SQLite keeps a real as a double, which is either its exact value or that of its digits. This is
// the last double that rounds to the real, so both lie on one side of it.
double last_double_of(float real) {
    if (std::isinf(real) || real == FLT_MAX) {
        return real == FLT_MAX ? DBL_MAX : real;
    }
    const double middle = (double{real} + std::nextafter(real, FLT_MAX)) / 2;
    const bool wins_tie = std::bit_cast<std::uint32_t>(real) % 2 == 0;
    return wins_tie ? middle : std::nextafter(middle, -HUGE_VAL);
}

// No literal is infinite in all the databases.
std::string floating_comparison(const SqlDialect& dialect, const std::string& operand,
                                bool is_above, double bound) {
    if (bound == HUGE_VAL) {
        return is_above ? dialect.truth(false) : operand + " <> 'NaN'";
    }
    return bound == -HUGE_VAL ? concat(operand, is_above ? " >= " : " < ", exact_literal(-DBL_MAX))
                              : concat(operand, is_above ? " > " : " <= ", exact_literal(bound));
}

void check_year(const Feature& feature, const std::string& value) {
    if (is_instant(feature.type) && !value.ends_with("infinity") &&
        (value.find('-') != 4 || value.ends_with("BC"))) {
        refuse_test(feature, concat(value, " is not in the years 1 to 9999"),
                    "Train without such dates, whose text does not sort by time.");
    }
}

// As text, this sorts after every shorter way to write the same date or time.
std::string longest_spelling(Type type, std::string value) {
    if (value.ends_with("infinity")) {
        return value;
    }
    if (type == Type::Date) {
        return value + " 23:59:59.999999";
    }
    value.erase(std::min(value.find('+'), value.size()));
    value += value.find('.') == std::string::npos ? "." : "";
    value.resize(value.find('.') + 7, '0');
    return type == Type::Timestamptz ? value + "+00:00" : value;
}

// The others have types for such values, and only SQLite reads text that is no number as 0.
std::string only_in_sqlite(const std::string& condition) {
    return concat("CAST('NaN' AS DOUBLE PRECISION) = 0 AND (", condition, ")");
}

// SQLite casts as much of a text as is a number, and ignores the rest. It spells its own infinite
// number Inf, but reads that text as 0.
std::string is_misread_number(const std::string& text, const std::string& number) {
    const std::string plain = concat("replace(lower(ltrim(rtrim(", text, "))), '+', '-')");
    constexpr std::string_view digits = ", '0123456789')";
    const std::string exponent_mark =
        concat("rtrim(ltrim(ltrim(ltrim(ltrim(", plain, ", '-')", digits, ", '.')", digits, digits);
    return concat("NOT (", exponent_mark, " IN ('', 'e', 'e-') AND substr(ltrim(", plain,
                  ", '-.'), 1, 1) BETWEEN '0' AND '9' AND rtrim(", plain, ", 'e-') = ", plain,
                  " AND ", plain, " NOT LIKE '--%' AND ", text, " NOT LIKE '%..%' OR ", text,
                  " IN ('Inf', '-Inf') AND ", number, " <> 0)");
}

} // namespace

StandardDialect::StandardDialect(const Model& model) : model_(model) {
    std::map<std::string, std::string_view> first_spellings;
    for (const Feature& feature : model.features) {
        const std::string_view first =
            first_spellings.emplace(lower_ascii(feature.name), feature.name).first->second;
        if (first != feature.name) {
            twins_.emplace(first, feature.name);
            twins_.emplace(feature.name, first);
        }
    }
}

// Each database has keywords of its own, so every name is quoted.
std::string StandardDialect::column(std::uint32_t feature) const {
    const Feature& tested = model_.features[feature];
    if (tested.accessor) {
        refuse_test(tested, "it lies inside a column",
                    "Make it a column of its own in the training source.");
    }
    if (tested.type == Type::Interval) {
        refuse_test(tested, "SQLite has no intervals",
                    "Train on its seconds, which extract(epoch FROM ...) gives.");
    }
    if (const auto twin = twins_.find(tested.name); twin != twins_.end()) {
        refuse_test(tested,
                    concat("SQLite and DuckDB cannot tell its name from ", in_quotes(twin->second)),
                    "Rename one of them, so that they differ in more than case.");
    }
    return concat("\"", with_doubled(tested.name, '"'), "\"");
}

std::string StandardDialect::part(const Feature& feature, const std::string& column) const {
    return sql_part_of_text(as_text(column), feature.part.value().field);
}

std::string StandardDialect::operand(std::uint32_t feature, bool may_be_text) const {
    const Feature& tested = model_.features[feature];
    std::string name = column(feature);
    if (tested.part) {
        return part(tested, name);
    }
    if (may_come_from_text(tested, may_be_text) && tested.ordered) {
        return concat("rtrim(replace(upper(", as_text(name), "), 'T', ' '), 'Z')");
    }
    if (tested.type == Type::Citext && !std::ranges::all_of(tested.categories, is_all_ascii)) {
        refuse_test(tested, "SQLite ignores the case of ASCII letters only",
                    "Train on the column as text.");
    }
    switch (tested.type) {
    case Type::Char:
        return concat("rtrim(", name, ", ' ')");
    case Type::Citext:
    case Type::Uuid:
        return concat("lower(", as_text(name), ")");
    case Type::Enum:
        return as_text(name);
    case Type::Numeric:
        return as_double(name);
    default:
        return name;
    }
}

// A value's text depends on settings, or in SQLite on whoever wrote it.
std::optional<SqlDialect::Guard> StandardDialect::guard(std::uint32_t feature,
                                                        bool may_be_text) const {
    const Feature& tested = model_.features[feature];
    const Type type = tested.column_type();
    const auto unreadable = [&](std::string_view form) {
        return concat("a value of column ", column(feature), " does not read as ", form);
    };
    if (type == Type::Numeric && may_be_text && tested.ordered) {
        return Guard{
            only_in_sqlite(is_misread_number(as_text(column(feature)), as_double(column(feature)))),
            unreadable("a number")};
    }
    if (type == Type::Time && !tested.part) {
        return Guard{
            only_in_sqlite(concat("NOT (", sql_is_iso_time(as_text(column(feature))), ")")),
            unreadable("HH:MM:SS")};
    }
    if (!is_instant(type) || (tested.part && !reads_parts_from_text())) {
        return std::nullopt;
    }
    const std::string name = column(feature);
    const std::string message =
        unreadable(concat(type == Type::Date ? "YYYY-MM-DD" : "YYYY-MM-DD HH:MM:SS",
                          type == Type::Timestamptz ? " in UTC" : ""));
    if (tested.part || (may_come_from_text(tested, may_be_text) && tested.ordered)) {
        const std::string text = tested.part ? as_text(name) : operand(feature, may_be_text);
        return Guard{concat("NOT (", sql_is_iso_text(text, type), ")"), message};
    }
    const std::string text = as_text(name);
    return Guard{concat("substr(", text, ", 11, 1) = 'T' OR ",
                        only_in_sqlite(concat("NOT (", sql_is_iso_text(text, type), " OR ", text,
                                              " IN ('infinity', '-infinity'))"))),
                 message};
}

std::string StandardDialect::as_double(const std::string& value) const {
    return concat("CAST(", value, " AS DOUBLE PRECISION)");
}

std::string StandardDialect::as_text(const std::string& value) const {
    return concat("CAST(", value, " AS VARCHAR)");
}

std::vector<std::string> StandardDialect::spellings(const Feature& feature,
                                                    const std::string& value) const {
    constexpr const char* hint = R"(Leave the column out of the option "categorical".)";
    if (is_floating(feature.type)) {
        const auto as = [&](Type type) {
            return number_of(parse_point(type, value).value_or(Point{}).key);
        };
        if (std::isinf(as(feature.type))) {
            refuse_test(feature, "one of its categories is infinite", hint);
        }
        if (as(feature.type) != as(Type::Double)) {
            return {exact_literal(as(feature.type)), exact_literal(as(Type::Double))};
        }
        return {exact_literal(as(feature.type))};
    }
    if (feature.type == Type::Date && !value.ends_with("infinity")) {
        check_year(feature, value);
        return {text(value), text(value + " 00:00:00")};
    }
    if (is_temporal(feature.type) && feature.type != Type::Date) {
        refuse_test(feature, "its categories are times, which SQLite spells in many ways", hint);
    }
    if (feature.type == Type::Boolean) {
        return {truth(value == "true")};
    }
    return {feature.type == Type::Integer ? value : text(value)};
}

std::string StandardDialect::comparison(const Feature& feature, const std::string& operand,
                                        Side side, Point bound) const {
    if (is_floating(feature.type)) {
        const double number = number_of(bound.key);
        return floating_comparison(
            *this, operand, side == Side::Above,
            feature.type == Type::Real ? last_double_of(static_cast<float>(number)) : number);
    }
    // SQLite reads a number with a fraction as a double, which has no room for a large one's half.
    constexpr Key most_with_half = 100'000'000'000'000;
    if (bound.key > most_with_half || bound.key < -most_with_half) {
        bound.beyond = Point::Beyond::Nothing;
    }
    const std::string value = threshold_text(feature, bound);
    check_year(feature, value);
    return concat(operand, side == Side::Above ? " > " : " <= ",
                  is_temporal(feature.type)       ? text(longest_spelling(feature.type, value))
                  : feature.type == Type::Boolean ? truth(value == "true")
                                                  : value);
}

// Where a backslash escapes, as it may in PostgreSQL, a single one could end the literal. Doubled
// and then replaced, it means the same either way.
std::string StandardDialect::text(std::string_view text) const {
    const std::string literal = concat("'", with_doubled(with_doubled(text, '\''), '\\'), "'");
    return text.find('\\') == std::string_view::npos
               ? literal
               : concat("replace(", literal, R"(, '\\', substr('\\', 1, 1)))");
}

} // namespace dt
