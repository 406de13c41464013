// A column that grows without being copied, and can be freed piece by piece.
#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "core/base/memory.hpp"

namespace dt {

constexpr std::size_t segment_rows = 8192;

template <class T>
class Segments {
public:
    // Calls fill(out, first, count) for each stretch of the `rows` new items.
    template <class Fill>
    void append(std::size_t rows, Fill fill) {
        for (std::size_t first = 0; first < rows;) {
            if (parts.empty() || parts.back().size() == segment_rows) {
                // The first segment starts small: a model per group means many small tables.
                parts.emplace_back();
                parts.back().reserve(parts.size() > 1 ? segment_rows : 0);
            }
            Buffer<T>& part = parts.back();
            const std::size_t filled = part.size();
            const std::size_t count = std::min(rows - first, segment_rows - filled);
            part.resize(filled + count);
            fill(part.data() + filled, first, count);
            first += count;
        }
    }

    template <class Make>
    void append_each(std::size_t rows, Make make) {
        append(rows, [&](T* out, std::size_t first, std::size_t count) {
            for (std::size_t i = 0; i < count; ++i) {
                out[i] = make(first + i);
            }
        });
    }

    // Converts every item, freeing the segments as it goes.
    template <class To, class Convert>
    Buffer<To> drain(Convert convert) {
        Buffer<To> all(size());
        To* out = all.data();
        for (Buffer<T>& part : parts) {
            out = std::transform(part.begin(), part.end(), out, convert);
            free_storage(part);
        }
        parts.clear();
        return all;
    }

    [[nodiscard]] T operator[](std::size_t row) const {
        return parts[row / segment_rows][row % segment_rows];
    }
    [[nodiscard]] std::size_t size() const {
        return parts.empty() ? 0 : (parts.size() - 1) * segment_rows + parts.back().size();
    }

    std::vector<Buffer<T>> parts;
};

} // namespace dt
