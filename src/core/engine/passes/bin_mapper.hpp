// Maps a table's values to codes, by the bins and categories that its sketch has settled.
#pragma once

#include <functional>

#include "core/data/batch.hpp"
#include "core/data/chunk.hpp"
#include "core/data/dictionary.hpp"
#include "core/data/weights.hpp"
#include "core/engine/passes/row_format.hpp"

namespace dt {

// Whether a value of the target lies among those from which the scale was found.
inline bool is_within(const NumberScale& scale, double number) {
    return std::abs(number) <= scale.largest && std::abs(scale.scaled(number)) <= 1;
}

struct BinMapper {
    struct Column {
        Code levels = 0;
        Buffer<Key> lowest_keys; // for each code, if it is ordered
        Dictionary categories;
        Buffer<std::uint16_t> code_of_category;

        void check() const;

        template <class Wire>
        void fields(Wire& wire) {
            wire(levels, lowest_keys, categories, code_of_category);
        }
    };

    std::vector<Column> features;
    Column classes;
    NumberScale numbers;
    WeightScale weights;
    Amount total_weight = 0;
    bool has_weights = false; // whether any weight is not 1

    void check(const RowFormat& format) const;

    // The schema lacks the names of categories and classes.
    [[nodiscard]] Schema schema(const RowFormat& format) const;

    // Adds filtered rows to the chunk. Whenever it is full, `empty_chunk` must empty it.
    void append(const RowFormat& format, std::span<const ColumnBatch> batch, Chunk& chunk,
                const std::function<void()>& empty_chunk) const;

    template <class Wire>
    void fields(Wire& wire) {
        wire(features, classes, numbers, weights, total_weight, has_weights);
    }
};

} // namespace dt
