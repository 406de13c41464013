// Numbers byte strings in the order in which they first appear.
#pragma once

#include <cstdint>
#include <cstring>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/memory.hpp"
#include "core/data/key.hpp"

namespace dt {

template <template <class> class Allocator>
class BasicDictionary {
public:
    std::uint32_t add(std::string_view entry) {
        const std::optional<std::uint32_t> id = find(entry);
        return id ? *id : insert(entry);
    }
    [[nodiscard]] [[gnu::always_inline]] std::optional<std::uint32_t>
    find(std::string_view entry) const {
        const std::uint32_t id = slots_.empty() ? vacant : slots_[probe(entry)].id;
        return id == vacant ? std::nullopt : std::optional(id);
    }

    // Makes collisions rarer still, for a dictionary that is complete and much searched.
    void spread();

    [[nodiscard]] std::size_t size() const { return ends_.size(); }
    [[nodiscard]] std::string_view operator[](std::size_t id) const {
        const std::size_t start = id == 0 ? 0 : ends_[id - 1];
        return {bytes_.data() + start, ends_[id] - start};
    }

    // Returns the ids in `type`'s order (by key, or bytewise), after those listed in `first`.
    [[nodiscard]] Buffer<std::uint32_t> sorted(Type type,
                                               std::span<const std::string> first = {}) const;

    // Returns an entry as users write it.
    [[nodiscard]] std::string text(Type type, std::size_t id) const;

    template <class Wire>
    void fields(Wire& wire) {
        wire(bytes_, ends_);
        if constexpr (Wire::reads) {
            index_entries();
        }
    }

private:
    static constexpr std::uint32_t vacant = UINT32_MAX;
    static constexpr std::size_t longest_in_slot = 16;

    // A short entry is told from all others by its length and two words, so that finding it
    // takes no call. A long one has its hash in their place.
    struct Slot {
        std::uint64_t head = 0;
        std::uint64_t tail = 0;
        std::uint32_t length = 0;
        std::uint32_t id = vacant;
    };

    static Slot slot_with_hash(std::string_view entry);
    [[gnu::always_inline]] static Slot slot_for(std::string_view entry) {
        const auto size = static_cast<std::uint32_t>(entry.size());
        const auto piece = [&]<class Piece>(std::size_t at, Piece bytes) {
            std::memcpy(&bytes, entry.data() + at, sizeof bytes);
            return std::uint64_t{bytes};
        };
        if (size >= 4 && size <= longest_in_slot) {
            // Four overlapping pieces cover all these sizes, with no branch between them.
            const std::size_t inward = entry.size() / 8 * 4;
            return {piece(0, 0U) << 32 | piece(inward, 0U),
                    piece(size - 4, 0U) << 32 | piece(size - 4 - inward, 0U), size};
        }
        if (size > 0 && size < 4) {
            constexpr std::uint8_t byte = 0;
            return {piece(0, byte) << 8 | piece(size / 2, byte), piece(size - 1, byte), size};
        }
        return size == 0 ? Slot{} : slot_with_hash(entry);
    }

    [[nodiscard]] [[gnu::always_inline]] std::size_t probe(std::string_view entry) const {
        const Slot wanted = slot_for(entry);
        std::size_t at = (wanted.head * 0x9E3779B97F4A7C15 +
                          (wanted.tail + wanted.length) * 0xBF58476D1CE4E5B9) >>
                         shift_;
        for (;; ++at) {
            const Slot& slot = slots_[at &= mask_];
            if (slot.id == vacant ||
                (slot.head == wanted.head && slot.tail == wanted.tail &&
                 slot.length == wanted.length &&
                 (entry.size() <= longest_in_slot || (*this)[slot.id] == entry))) {
                return at;
            }
        }
    }
    std::uint32_t insert(std::string_view entry);
    void index_entries();
    void rehash(std::size_t slots);
    void place(std::uint32_t id);

    std::size_t mask_ = 0;
    int shift_ = 0; // leaves the bits of a hash that number a slot
    std::vector<Slot, Allocator<Slot>> slots_;
    std::vector<char, Allocator<char>> bytes_;
    std::vector<std::size_t, Allocator<std::size_t>> ends_;
};

using Dictionary = BasicDictionary<memory::Metered>;

// A compiled model stays in the host's cache while idle, so it must not use up a training's memory.
using ModelDictionary = BasicDictionary<std::allocator>;

// This hash is the same on every platform.
std::uint64_t hash_of(std::string_view text);

// A key is entered as its eight bytes. The view lasts as long as `key`.
inline std::string_view key_entry(const Key& key) {
    return {reinterpret_cast<const char*>(&key), sizeof key};
}

inline Key entry_key(std::string_view entry) {
    Key key = 0;
    std::memcpy(&key, entry.data(), sizeof key);
    return key;
}

} // namespace dt
