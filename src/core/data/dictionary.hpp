// Numbers byte strings in the order in which they first appear.
#pragma once

#include <cstdint>
#include <cstring>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "core/base/memory.hpp"
#include "core/data/key.hpp"

namespace dt {

class Dictionary {
public:
    std::uint32_t add(std::string_view entry);
    [[nodiscard]] std::optional<std::uint32_t> find(std::string_view entry) const;

    [[nodiscard]] std::size_t size() const { return ends_.size(); }
    [[nodiscard]] std::string_view operator[](std::size_t id) const {
        const std::size_t start = id == 0 ? 0 : ends_[id - 1];
        return {bytes_.data() + start, ends_[id] - start};
    }

    // The ids in `type`'s order: by key, or bytewise, after those listed in `first`.
    [[nodiscard]] Buffer<std::uint32_t> sorted(Type type,
                                               std::span<const std::string> first = {}) const;

    // An entry as users write it.
    [[nodiscard]] std::string text(Type type, std::size_t id) const;

private:
    static constexpr std::uint32_t vacant = UINT32_MAX;
    struct Slot {
        std::uint32_t hash;
        std::uint32_t id;
    };

    [[nodiscard]] std::size_t probe(std::string_view entry, std::uint32_t hash) const;
    void grow();

    Buffer<Slot> slots_;
    Buffer<char> bytes_;
    Buffer<std::size_t> ends_;
};

// A key is entered as its eight bytes. The view lasts as long as `key`.
inline std::string_view key_entry(const Key& key) {
    return {reinterpret_cast<const char*>(&key), sizeof key};
}

inline Key entry_key(std::string_view entry) {
    Key key = 0;
    std::memcpy(&key, entry.data(), sizeof key);
    return key;
}

// Where each id stands in `order`.
Buffer<std::uint32_t> positions_in(std::span<const std::uint32_t> order);

} // namespace dt
