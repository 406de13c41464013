// Conditions on one feature as SQL.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/render/sql/dialect.hpp"

namespace dt {

class SqlConditions {
public:
    SqlConditions(const Model& model, const SqlDialect& dialect);

    // This is for people to read. The SQL is empty if every known value meets the condition.
    [[nodiscard]] std::string brief(const std::string& plain_operand,
                                    const Condition& condition) const;

    // The SQL is true if the value is known and meets the condition. Otherwise it is false or NULL,
    // also for NaN and for a category that training never met.
    [[nodiscard]] std::string known(const Condition& condition) const;

    // This is for a model under which a new category is typical, and meets the condition.
    [[nodiscard]] std::string known_or_unseen(const Condition& condition) const;

    // The SQL is true if the value is a category that training never met.
    [[nodiscard]] std::string unseen(std::uint32_t feature) const;

    [[nodiscard]] bool may_be_text() const { return may_be_text_; }

private:
    [[nodiscard]] std::string list(std::uint32_t feature, const std::string& operand,
                                   const std::vector<std::uint32_t>& categories,
                                   bool negated) const;
    [[nodiscard]] std::string range(const std::string& operand, const Condition& range) const;
    [[nodiscard]] std::string all_but(std::uint32_t feature,
                                      const std::vector<std::uint32_t>& categories) const;
    [[nodiscard]] std::string is_not_nan(std::uint32_t feature, const std::string& operand) const;

    const Model& model_;
    const SqlDialect& dialect_;
    bool may_be_text_;
};

} // namespace dt
