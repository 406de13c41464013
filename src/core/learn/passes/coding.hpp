// How a table's values become codes, once its survey has settled them.
#pragma once

#include <functional>

#include "core/data/batch.hpp"
#include "core/data/chunk.hpp"
#include "core/data/dictionary.hpp"
#include "core/data/weights.hpp"
#include "core/learn/passes/row_format.hpp"

namespace dt {

struct Coding {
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
    bool has_weights = false; // other than 1

    void check(const RowFormat& format) const;

    // Without the names of categories and classes.
    [[nodiscard]] Schema schema(const RowFormat& format) const;

    // Adds rows that count to the chunk. Whenever that is full, `empty_chunk` must empty it.
    void append(const RowFormat& format, std::span<const ColumnBatch> batch, Chunk& chunk,
                const std::function<void()>& empty_chunk) const;

    template <class Wire>
    void fields(Wire& wire) {
        wire(features, classes, numbers, weights, total_weight, has_weights);
    }
};

} // namespace dt
