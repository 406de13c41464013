// Reads a text where PostgreSQL stores it. The layout is on disk, so pg_upgrade keeps it fixed.
#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <optional>
#include <string_view>

namespace dt {

// Returns nothing for a value that is compressed or stored elsewhere.
[[gnu::always_inline]] inline std::optional<std::string_view> varlena_text(const char* stored) {
    constexpr bool has_low_flags = std::endian::native == std::endian::little;
    const auto first = static_cast<std::uint8_t>(*stored);
    if ((first & (has_low_flags ? 0x01 : 0x80)) != 0) [[likely]] {
        const std::size_t size = has_low_flags ? first >> 1 : first & 0x7F;
        return size == 0 ? std::nullopt : std::optional(std::string_view(stored + 1, size - 1));
    }
    if ((first & (has_low_flags ? 0x02 : 0x40)) != 0) {
        return std::nullopt;
    }
    std::uint32_t header = 0;
    std::memcpy(&header, stored, sizeof header);
    const std::size_t size = has_low_flags ? header >> 2 : header;
    return std::string_view(stored + sizeof header, size - sizeof header);
}

} // namespace dt
