// All that differs between the databases for which SQL is written.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/model/model.hpp"

namespace dt {

// A dialect throws for what it cannot express exactly.
class SqlDialect {
public:
    enum class Side : std::uint8_t { Above, UpTo };

    // A row that meets the condition must fail, with the message.
    struct Guard {
        std::string condition;
        std::string message;
    };

    struct Nesting {
        // Down to this level, a tree is written to be read, and from there on to nest least.
        std::size_t readable_levels;
        std::size_t most_levels;
    };

    SqlDialect() = default;
    SqlDialect(const SqlDialect&) = delete;
    SqlDialect(SqlDialect&&) = delete;
    SqlDialect& operator=(const SqlDialect&) = delete;
    SqlDialect& operator=(SqlDialect&&) = delete;
    virtual ~SqlDialect() = default;

    [[nodiscard]] virtual std::string column(std::uint32_t feature) const = 0;
    // Returns the value that the feature's conditions test. Dates may come from a text column.
    [[nodiscard]] virtual std::string operand(std::uint32_t feature, bool may_be_text) const = 0;
    [[nodiscard]] virtual std::optional<Guard> guard(std::uint32_t feature,
                                                     bool may_be_text) const = 0;
    [[nodiscard]] virtual std::string as_double(const std::string& value) const = 0;
    [[nodiscard]] virtual std::string as_text(const std::string& value) const = 0;

    // Returns a literal for each way in which a column may hold the value.
    [[nodiscard]] virtual std::vector<std::string> spellings(const Feature& feature,
                                                             const std::string& value) const = 0;
    [[nodiscard]] virtual std::string membership(const std::string& operand,
                                                 std::span<const std::string> values,
                                                 bool negated) const = 0;
    // NaN may count as above the bound.
    [[nodiscard]] virtual std::string comparison(const Feature& feature, const std::string& operand,
                                                 Side side, Point bound) const = 0;

    [[nodiscard]] virtual std::string truth(bool value) const = 0;
    // The SQL is true where the condition is false or NULL.
    [[nodiscard]] virtual std::string is_not_true(const std::string& condition) const = 0;

    [[nodiscard]] virtual std::string text(std::string_view text) const = 0;
    [[nodiscard]] virtual std::string number(double number) const = 0;
    // A term is a tree's answer or a margin's base, in the precision in which they are added.
    [[nodiscard]] virtual std::string term(double number) const = 0;
    // This one stands beside another term, whose type it may take.
    [[nodiscard]] virtual std::string further_term(double number) const = 0;

    [[nodiscard]] virtual Nesting nesting() const = 0;
    // Returns how many of a sum's terms go into one pair of parentheses.
    [[nodiscard]] virtual std::size_t terms_in_block(std::size_t terms) const = 0;

    // Returns a sum of terms as a double in parentheses.
    [[nodiscard]] virtual std::string margin(const std::string& sum) const = 0;
    // This mirrors odds_of. A narrow margin never gets beyond widest_margin.
    [[nodiscard]] virtual std::string odds(const std::string& margin, bool is_narrow) const = 0;
    // This mirrors softmax, for margins that are not narrow.
    [[nodiscard]] virtual std::string wide_softmax(std::span<const std::string> margins,
                                                   std::uint32_t label) const = 0;
    // Rounding may have taken the share beyond 1.
    [[nodiscard]] virtual std::string probability(const std::string& share) const = 0;
    // Returns the name that has the highest score, or the first of them on a tie.
    [[nodiscard]] virtual std::string best(std::span<const std::string> names,
                                           std::span<const std::string> scores) const = 0;

    // Returns the whole expression, which fails where `complaint` is text and not NULL.
    [[nodiscard]] virtual std::string result(const std::string& answer,
                                             const std::string& complaint) const = 0;
};

} // namespace dt
