// The standard dialect with one database's own calendar parts and lists, which are faster.
#pragma once

#include "core/base/text.hpp"
#include "core/render/sql/standard_dialect.hpp"
#include "core/render/sql_text.hpp"

namespace dt {

class SqliteDialect final : public StandardDialect {
public:
    using StandardDialect::StandardDialect;

    // SQLite searches a list of constants, and scans any other.
    [[nodiscard]] std::string membership(const std::string& operand,
                                         std::span<const std::string> values,
                                         bool negated) const override {
        return sql_in(operand, values, negated);
    }

private:
    // strftime gets only the date, since it may round the last instant of a day up to the next.
    [[nodiscard]] std::string part(const Feature& feature,
                                   const std::string& column) const override {
        const auto field = [&](std::string_view format) {
            return concat("CAST(strftime('", format, "', substr(", column, ", 1, 10)) AS INTEGER)");
        };
        switch (feature.part.value().field) {
        case CalendarPart::Field::Weekday:
            return concat("((", field("%w"), " + 6) % 7 + 1)");
        case CalendarPart::Field::DayOfYear:
            return field("%j");
        default:
            return StandardDialect::part(feature, column);
        }
    }
};

class DuckdbDialect final : public StandardDialect {
public:
    using StandardDialect::StandardDialect;

private:
    [[nodiscard]] std::string part(const Feature& feature,
                                   const std::string& column) const override {
        return sql_part(feature, column);
    }
    [[nodiscard]] bool reads_parts_from_text() const override { return false; }
};

} // namespace dt
