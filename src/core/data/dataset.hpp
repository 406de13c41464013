// A training table in memory, every value replaced by its code.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/data/schema.hpp"

namespace dt {

using Row = std::uint32_t;
using Label = std::uint16_t;

constexpr std::uint64_t fewest_rows_to_hold_out = 100;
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

    // A dominant row has so much of the weight that it would decide any score by itself. The rows
    // of a rare class may each have been given much, to balance it, so classes have a higher bar.
    [[nodiscard]] bool is_dominant(Row row) const {
        const Amount most_rows = labels.empty() ? 50 : 5;
        return !weights.empty() && weights[row] > schema.total_weight / most_rows &&
               (schema.large || schema.rows >= fewest_rows_to_hold_out);
    }

    // Where `numbers` were changed for learning, scores go by these. Otherwise this is null.
    const Buffer<double>* original_numbers = nullptr;

    [[nodiscard]] double actual_number(Row row) const {
        return (original_numbers != nullptr ? *original_numbers : numbers)[row];
    }

    // The result shares this table's codes, and keeps the scale of its target.
    [[nodiscard]] Dataset with_numbers(Buffer<double> others) const {
        Dataset copy;
        copy.schema = schema;
        copy.columns = columns;
        copy.weights = weights;
        copy.numbers = std::move(others);
        copy.original_numbers = original_numbers != nullptr ? original_numbers : &numbers;
        return copy;
    }

    Dataset() = default;
    Dataset(Dataset&&) = default; // a copy's columns would point into the original's blocks
    Dataset& operator=(Dataset&&) = default;
};

} // namespace dt
