#include "core/data/dictionary.hpp"

#include <algorithm>
#include <numeric>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "core/data/value.hpp"

namespace dt {
namespace {

std::uint32_t hash_of(std::string_view entry) {
    return static_cast<std::uint32_t>(XXH3_64bits(entry.data(), entry.size()));
}

} // namespace

std::size_t Dictionary::probe(std::string_view entry, std::uint32_t hash) const {
    const std::size_t mask = slots_.size() - 1;
    std::size_t at = hash & mask;
    while (slots_[at].id != vacant &&
           (slots_[at].hash != hash || (*this)[slots_[at].id] != entry)) {
        at = (at + 1) & mask;
    }
    return at;
}

std::uint32_t Dictionary::add(std::string_view entry) {
    if (2 * size() >= slots_.size()) {
        grow();
    }
    const std::uint32_t hash = hash_of(entry);
    Slot& slot = slots_[probe(entry, hash)];
    if (slot.id == vacant) {
        bytes_.insert(bytes_.end(), entry.begin(), entry.end());
        ends_.push_back(bytes_.size());
        slot = {hash, static_cast<std::uint32_t>(size() - 1)};
    }
    return slot.id;
}

std::optional<std::uint32_t> Dictionary::find(std::string_view entry) const {
    const std::uint32_t id = slots_.empty() ? vacant : slots_[probe(entry, hash_of(entry))].id;
    return id == vacant ? std::nullopt : std::optional(id);
}

void Dictionary::grow() {
    Buffer<Slot> larger(std::max<std::size_t>(8, 2 * slots_.size()), Slot{0, vacant});
    slots_.swap(larger);
    for (const Slot& slot : larger) {
        if (slot.id != vacant) {
            slots_[probe((*this)[slot.id], slot.hash)] = slot;
        }
    }
}

Buffer<std::uint32_t> Dictionary::sorted(Type type, std::span<const std::string> first) const {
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

std::string Dictionary::text(Type type, std::size_t id) const {
    const std::string_view entry = (*this)[id];
    return is_textual(type) ? std::string(entry) : point_text(type, {entry_key(entry)});
}

Buffer<std::uint32_t> positions_in(std::span<const std::uint32_t> order) {
    Buffer<std::uint32_t> positions(order.size());
    for (std::uint32_t position = 0; position < order.size(); ++position) {
        positions[order[position]] = position;
    }
    return positions;
}

} // namespace dt
