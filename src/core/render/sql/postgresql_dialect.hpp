// SQL that gives PostgreSQL the bits of predict under any settings, and suits a generated column.
#pragma once

#include "core/render/sql/dialect.hpp"

namespace dt {

class PostgresqlDialect final : public SqlDialect {
public:
    // `columns` come from sql_operands.
    PostgresqlDialect(const Model& model, std::span<const std::string> columns)
        : model_(model), columns_(columns),
          adds_reals_(model.is_boosted() && model.has_single_precision()) {}

    // This operand is for people to read, and need not be immutable.
    [[nodiscard]] std::string plain_operand(std::uint32_t feature, bool may_be_text) const;

    [[nodiscard]] std::string column(std::uint32_t feature) const override;
    [[nodiscard]] std::string operand(std::uint32_t feature, bool may_be_text) const override;
    [[nodiscard]] std::optional<Guard> guard(std::uint32_t feature,
                                             bool may_be_text) const override;
    [[nodiscard]] std::string as_double(const std::string& value) const override;
    [[nodiscard]] std::string as_text(const std::string& value) const override;
    [[nodiscard]] std::vector<std::string> spellings(const Feature& feature,
                                                     const std::string& value) const override;
    [[nodiscard]] std::string membership(const std::string& operand,
                                         std::span<const std::string> values,
                                         bool negated) const override;
    [[nodiscard]] std::string comparison(const Feature& feature, const std::string& operand,
                                         Side side, Point bound) const override;
    [[nodiscard]] std::string truth(bool value) const override;
    [[nodiscard]] std::string is_not_true(const std::string& condition) const override;
    [[nodiscard]] std::string text(std::string_view text) const override;
    [[nodiscard]] std::string number(double number) const override;
    [[nodiscard]] std::string term(double number) const override;
    [[nodiscard]] std::string further_term(double number) const override;
    [[nodiscard]] Nesting nesting() const override;
    [[nodiscard]] std::size_t terms_in_block(std::size_t terms) const override;
    [[nodiscard]] std::string margin(const std::string& sum) const override;
    [[nodiscard]] std::string odds(const std::string& margin, bool is_narrow) const override;
    [[nodiscard]] std::string wide_softmax(std::span<const std::string> margins,
                                           std::uint32_t label) const override;
    [[nodiscard]] std::string probability(const std::string& share) const override;
    [[nodiscard]] std::string best(std::span<const std::string> names,
                                   std::span<const std::string> scores) const override;
    [[nodiscard]] std::string result(const std::string& answer,
                                     const std::string& complaint) const override;

private:
    const Model& model_;
    std::span<const std::string> columns_;
    bool adds_reals_;
};

} // namespace dt
