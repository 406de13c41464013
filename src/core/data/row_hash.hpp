// An order of the rows that follows from their values.
#pragma once

#include "core/base/radix_sort.hpp"
#include "core/base/random.hpp"
#include "core/data/dataset.hpp"

namespace dt {

// The hash covers the target and the features, but not the weight.
inline std::uint64_t row_hash(const Dataset& data, Row row, std::uint64_t seed) {
    std::uint64_t hash =
        draw(seed, data.labels.empty() ? key_of(data.actual_number(row)) : Key{data.labels[row]});
    for (const CodeColumn& column : data.columns) {
        hash = mix(hash, column[row]);
    }
    return hash;
}

struct HashedRow {
    std::uint64_t hash;
    Row row;
};

inline void sort_by_hash(Buffer<HashedRow>& rows, const Workers& workers) {
    Buffer<HashedRow> spare;
    radix_sort(
        rows, spare, [](const HashedRow& row) { return row.hash; }, workers);
}

} // namespace dt
