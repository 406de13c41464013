// Rows as the host hands them over: a few thousand at a time, column by column.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "core/data/feature.hpp"
#include "core/data/value.hpp"

namespace dt {

struct ColumnBatch {
    std::size_t rows = 0;
    std::int64_t* bits = nullptr; // as in Value; for text, its offset << 32 | its length
    bool* nulls = nullptr;
    const char* texts = nullptr;

    [[nodiscard]] double number(std::size_t row, Type type) const {
        return is_floating(type) ? std::bit_cast<double>(bits[row])
                                 : static_cast<double>(bits[row]);
    }
    // Replaces the values of the feature's column by those of the feature, where they differ.
    void derive(const Feature& feature) const;

    [[nodiscard]] std::string_view text(std::size_t row) const {
        return {texts + (bits[row] >> 32), static_cast<std::uint32_t>(bits[row])};
    }
    [[nodiscard]] Value value(std::size_t row, Type type) const {
        return {type, nulls[row], bits[row], is_textual(type) ? text(row) : std::string_view()};
    }
};

} // namespace dt
