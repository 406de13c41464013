// The value of an imported model's feature, whose column may have any of several types.
#pragma once

#include <span>
#include <string>

#include "core/render/sql/dialect.hpp"

namespace dt {

// The SQL is a double, which compares with each of `numbers` as it does in InputConverter.
std::string sql_imported_number(const SqlDialect& dialect, const std::string& column,
                                std::span<const double> numbers);

// The SQL is a double. Where the column rounds to one of `reals`, it has that real's digits.
std::string sql_imported_real(const SqlDialect& dialect, const std::string& column,
                              std::span<const double> reals);

} // namespace dt
