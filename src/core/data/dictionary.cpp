#include "core/data/dictionary.hpp"

#include <algorithm>
#include <numeric>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "core/base/wire.hpp"
#include "core/data/value.hpp"

namespace dt {

template <template <class> class Allocator>
Fingerprint BasicDictionary<Allocator>::with_hash(std::string_view entry) {
    return {XXH3_64bits(entry.data(), entry.size()), 0, static_cast<std::uint32_t>(entry.size())};
}

template <template <class> class Allocator>
std::uint32_t BasicDictionary<Allocator>::insert(std::string_view entry) {
    // A small hash table is kept sparse, since each collision is a mispredicted branch.
    constexpr std::size_t small = 512;
    if ((size() < small ? 4 : 2) * size() >= slots_.size()) {
        rehash(std::max<std::size_t>(8, 2 * slots_.size()));
    }
    const auto id = static_cast<std::uint32_t>(size());
    bytes_.insert(bytes_.end(), entry.begin(), entry.end());
    ends_.push_back(bytes_.size());
    place(id);
    return id;
}

template <template <class> class Allocator>
void BasicDictionary<Allocator>::spread() {
    if (slots_.empty()) {
        return;
    }
    constexpr std::size_t most_slots = 4096;
    rehash(std::max(slots_.size(), std::min(4 * slots_.size(), most_slots)));
}

template <template <class> class Allocator>
void BasicDictionary<Allocator>::index_entries() {
    require_sound(std::ranges::is_sorted(ends_) &&
                  (ends_.empty() || ends_.back() == bytes_.size()));
    rehash(std::bit_ceil(2 * size() + 8));
}

template <template <class> class Allocator>
void BasicDictionary<Allocator>::rehash(std::size_t slots) {
    slots_.assign(slots, Slot{});
    mask_ = slots - 1;
    shift_ = std::countl_zero(mask_);
    for (std::uint32_t id = 0; id < size(); ++id) {
        place(id);
    }
}

template <template <class> class Allocator>
void BasicDictionary<Allocator>::place(std::uint32_t id) {
    slots_[probe((*this)[id])] = {key_for((*this)[id]), id};
}

template <template <class> class Allocator>
Buffer<std::uint32_t> BasicDictionary<Allocator>::sorted(Type type,
                                                         std::span<const std::string> first) const {
    Buffer<Key> ranks(size(), highest_key);
    for (std::size_t id = 0; id < size() && !is_textual(type); ++id) {
        ranks[id] = entry_key((*this)[id]);
    }
    for (std::size_t rank = 0; rank < first.size(); ++rank) {
        if (const auto id = find(first[rank])) {
            ranks[*id] = static_cast<Key>(rank);
        }
    }
    Buffer<std::uint32_t> order(size());
    std::iota(order.begin(), order.end(), 0);
    std::sort(order.begin(), order.end(), [&](std::uint32_t a, std::uint32_t b) {
        return ranks[a] != ranks[b] ? ranks[a] < ranks[b] : (*this)[a] < (*this)[b];
    });
    return order;
}

template <template <class> class Allocator>
std::string BasicDictionary<Allocator>::text(Type type, std::size_t id) const {
    const std::string_view entry = (*this)[id];
    return is_textual(type) ? std::string(entry) : point_text(type, {entry_key(entry)});
}

template class BasicDictionary<memory::Metered>;
template class BasicDictionary<std::allocator>;

std::uint64_t hash_of(std::string_view text) {
    return XXH3_64bits(text.data(), text.size());
}

} // namespace dt
