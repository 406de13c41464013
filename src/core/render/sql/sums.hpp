// Long sums as SQL that does not nest too deeply.
#pragma once

#include <algorithm>
#include <span>
#include <string>

#include "core/base/result_set.hpp"
#include "core/base/text.hpp"
#include "core/render/sql/dialect.hpp"

namespace dt {

inline std::size_t total_size(std::span<const std::string> texts) {
    std::size_t bytes = 0;
    for (const std::string& text : texts) {
        bytes += text.size();
    }
    return bytes;
}

// Adds the terms in the manner of sum_in_blocks. `sum` is the starting value, or empty.
template <class Term>
std::string sql_sum(const SqlDialect& dialect, std::string sum, std::size_t count, Term term) {
    const std::size_t block = dialect.terms_in_block(count);
    for (std::size_t first = 0; first < count; first += block) {
        sum.append(sum.empty() ? "" : " +\n").append(first > 0 ? "(" : "");
        for (std::size_t i = first; i < std::min(count, first + block); ++i) {
            sum.append(i > first ? " +\n" : "").append(term(i));
            check_result_size(sum.size());
        }
        sum.append(first > 0 ? ")" : "");
    }
    return sum;
}

// Divides one of the terms by their sum.
template <class Term>
std::string sql_share(const SqlDialect& dialect, std::size_t own, std::size_t count, Term term) {
    return concat("(", term(own), " / (", sql_sum(dialect, "", count, term), "))");
}

} // namespace dt
