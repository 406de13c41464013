// A training table in memory, every value replaced by its code.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/data/schema.hpp"

namespace dt {

using Row = std::uint32_t;
using Label = std::uint16_t;

constexpr std::size_t block_columns = 64; // a cache line of one-byte codes

// One feature's codes. One-byte codes lie row by row beside those of other features, so that a
// row reached at random costs one cache miss for all of them.
struct CodeColumn {
    const std::uint8_t* narrow = nullptr;
    std::size_t stride = 0;
    Buffer<Code> wide;

    [[nodiscard]] Code operator[](Row row) const {
        return narrow != nullptr ? narrow[row * stride] : wide[row];
    }
};

struct Dataset {
    Schema schema;
    std::vector<CodeColumn> columns;
    std::vector<Buffer<std::uint8_t>> narrow_blocks;
    Buffer<Label> labels;   // for classification
    Buffer<double> numbers; // for regression
    Buffer<Amount> weights; // empty where every row weighs 1

    [[nodiscard]] Amount weight(Row row) const {
        return weights.empty() ? schema.weights.one() : weights[row];
    }

    Dataset() = default;
    Dataset(Dataset&&) = default; // a copy's columns would point into the original's blocks
    Dataset& operator=(Dataset&&) = default;
};

} // namespace dt
