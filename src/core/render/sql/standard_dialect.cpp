#include "core/render/sql/standard_dialect.hpp"

#include <algorithm>
#include <cmath>

#include "core/base/error.hpp"
#include "core/base/result_set.hpp"
#include "core/base/text.hpp"
#include "core/model/link.hpp"
#include "core/render/sql/sums.hpp"
#include "core/render/sql_text.hpp"

namespace dt {

// Without its exponent, DuckDB would read a literal as a decimal, and SQLite perhaps as an integer.
std::string StandardDialect::further_term(double number) const {
    const std::string digits = number_text(number);
    return digits.find('e') == std::string::npos ? digits + "e0" : digits;
}

// PostgreSQL reads even a literal with an exponent as a numeric.
std::string StandardDialect::term(double number) const {
    return as_double(further_term(number));
}

std::string StandardDialect::number(double number) const {
    return term(number);
}

// Of a list of constants, SQLite makes a table of 90 KB, and DuckDB a join that is slow to plan.
// Neither does so if one member depends on the row, so the first value is repeated in that way.
std::string StandardDialect::membership(const std::string& operand,
                                        std::span<const std::string> values, bool negated) const {
    constexpr std::size_t most_without_table = 2;
    std::vector<std::string> members(values.begin(), values.end());
    if (values.size() > most_without_table) {
        members.push_back(concat("CASE WHEN ", operand, " IS NULL THEN ", operand, " ELSE ",
                                 values.front(), " END"));
    }
    return sql_in(operand, members, negated);
}

// In SQLite, a column that is named true or false takes the place of the keyword.
std::string StandardDialect::truth(bool value) const {
    return value ? "(1 = 1)" : "(1 = 0)";
}

std::string StandardDialect::is_not_true(const std::string& condition) const {
    return concat("coalesce(NOT (", condition, "), 1 = 1)");
}

// Before version 3.46, SQLite parses only about 14 levels of CASE. Later ones, and DuckDB, stop at
// an expression's depth of 1,000, of which a level that blends takes three.
SqlDialect::Nesting StandardDialect::nesting() const {
    return {.readable_levels = 0, .most_levels = 200};
}

// A sum is as deep as a block has terms and the sum has blocks, which is least at the square root.
std::size_t StandardDialect::terms_in_block(std::size_t terms) const {
    constexpr std::size_t least = 32;
    return std::max(least, static_cast<std::size_t>(std::sqrt(static_cast<double>(terms))));
}

std::string StandardDialect::margin(const std::string& sum) const {
    return concat("(", sum, ")");
}

std::string StandardDialect::odds(const std::string& margin, bool is_narrow) const {
    if (is_narrow) {
        return concat("exp(", margin, ")");
    }
    check_result_size(3 * margin.size());
    return concat("exp(CASE WHEN ", margin, " < ", -widest_margin, " THEN ", -widest_margin,
                  "\nWHEN ", margin, " > ", widest_margin, " THEN ", widest_margin, "\nELSE ",
                  margin, " END)");
}

// To find the largest margin would repeat each for every class. Subtracting the class's own gives
// the same, but for probabilities below exp(-widest_margin).
std::string StandardDialect::wide_softmax(std::span<const std::string> margins,
                                          std::uint32_t label) const {
    return sql_share(*this, label, margins.size(), [&](std::size_t i) {
        return i == label ? number(1) : odds(concat(margins[i], " - ", margins[label]), false);
    });
}

// To cut off a rounding error would repeat every tree.
std::string StandardDialect::probability(const std::string& share) const {
    return share;
}

// SQLite has no greatest, so each score is compared with all later ones.
std::string StandardDialect::best(std::span<const std::string> names,
                                  std::span<const std::string> scores) const {
    if (names.size() == 1) {
        return names.front();
    }
    if (names.size() > nesting().most_levels) {
        throw Error(
            Fault::Unsupported,
            concat("the dialect cannot choose among more than ", nesting().most_levels, " classes"),
            R"(Export the probability of each with the option "class".)");
    }
    check_result_size(total_size(scores) * (scores.size() - 1));
    std::string sql = "CASE";
    for (std::size_t own = 0; own + 1 < scores.size(); ++own) {
        for (std::size_t other = own + 1; other < scores.size(); ++other) {
            sql +=
                concat(other == own + 1 ? "\nWHEN " : "\nAND ", scores[own], " >= ", scores[other]);
        }
        sql += concat("\nTHEN ", names[own]);
    }
    return concat(sql, "\nELSE ", names.back(), " END");
}

// The cast fails and shows the text, except in SQLite. There it gives 0, and abs overflows.
std::string StandardDialect::result(const std::string& answer, const std::string& complaint) const {
    return complaint.empty() ? answer
                             : concat("CASE WHEN abs(CAST(", complaint, " AS INTEGER) - ",
                                      INT64_MAX, " - 1) IS NULL THEN ", answer, " END");
}

} // namespace dt
