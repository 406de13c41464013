// Two words and a length, which tell a short byte string from all others without a call.
#pragma once

#include <cstdint>
#include <cstring>
#include <string_view>

namespace dt {

struct Fingerprint {
    static constexpr std::size_t longest = 16;

    std::uint64_t head = 0;
    std::uint64_t tail = 0;
    std::uint32_t length = 0;

    // Only its length stands for a text that is longer than `longest`.
    [[gnu::always_inline]] static Fingerprint of(std::string_view text) {
        const std::size_t size = text.size();
        const auto length = static_cast<std::uint32_t>(size);
        const auto piece = [&]<class Piece>(std::size_t at, Piece bytes) {
            std::memcpy(&bytes, text.data() + at, sizeof bytes);
            return std::uint64_t{bytes};
        };
        if (size >= 4 && size <= longest) [[likely]] {
            // Four overlapping pieces cover all these sizes, with no branch between them.
            const std::size_t inward = size / 8 * 4;
            return {piece(0, 0U) << 32 | piece(inward, 0U),
                    piece(size - 4, 0U) << 32 | piece(size - 4 - inward, 0U), length};
        }
        if (size > 0 && size < 4) {
            constexpr std::uint8_t byte = 0;
            return {piece(0, byte) << 8 | piece(size / 2, byte), piece(size - 1, byte), length};
        }
        return {0, 0, length};
    }

    // The high bits are the good ones.
    [[nodiscard]] std::uint64_t hash() const {
        return head * 0x9E3779B97F4A7C15 + (tail + length) * 0xBF58476D1CE4E5B9;
    }

    bool operator==(const Fingerprint&) const = default;
};

} // namespace dt
