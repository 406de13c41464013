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
#include "core/data/fingerprint.hpp"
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

    struct Slot : Fingerprint {
        std::uint32_t id = vacant;
    };

    // A long entry has its hash in place of its words.
    static Fingerprint with_hash(std::string_view entry);
    [[gnu::always_inline]] static Fingerprint key_for(std::string_view entry) {
        return entry.size() <= Fingerprint::longest ? Fingerprint::of(entry) : with_hash(entry);
    }

    [[nodiscard]] [[gnu::always_inline]] std::size_t probe(std::string_view entry) const {
        const Fingerprint wanted = key_for(entry);
        for (std::size_t at = wanted.hash() >> shift_;; ++at) {
            const Slot& slot = slots_[at &= mask_];
            if (slot.id == vacant || (wanted == slot && (entry.size() <= Fingerprint::longest ||
                                                         (*this)[slot.id] == entry))) {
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
