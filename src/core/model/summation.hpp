// The order in which a long sum is added up.
//
// In SQL each + nests one level deeper, and PostgreSQL's stack holds a few thousand. So the terms
// go in blocks. Prediction and the SQL export both do this, so their results agree to the last bit.
#pragma once

#include <algorithm>
#include <cstddef>

namespace dt {

constexpr std::size_t block_terms = 1'000;

// The first block's terms are added to `start` one by one. Each later block joins it as one sum.
template <class Term>
double sum_in_blocks(double start, std::size_t count, Term term) {
    const auto add_block = [&](double sum, std::size_t first) {
        for (std::size_t i = first; i < std::min(count, first + block_terms); ++i) {
            sum += term(i);
        }
        return sum;
    };
    double total = add_block(start, 0);
    for (std::size_t first = block_terms; first < count; first += block_terms) {
        total += add_block(0, first);
    }
    return total;
}

} // namespace dt
