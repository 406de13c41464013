// Maps short texts to small items, each of which shares a cache line with its key.
#pragma once

#include <algorithm>
#include <bit>
#include <vector>

#include "core/data/fingerprint.hpp"

namespace dt {

template <class Item>
class ShortTextMap {
public:
    // It leaves out the texts that are long, and those that come after it is full.
    template <class Texts, class ItemAt>
    ShortTextMap(const Texts& texts, ItemAt item_at) {
        const std::size_t count = std::min(texts.size(), most_texts);
        slots_.resize(std::max(fewest_slots, std::bit_ceil(4 * count)));
        shift_ = 64 - std::countr_zero(slots_.size());
        for (std::size_t i = 0; i < count; ++i) {
            const Fingerprint key = Fingerprint::of(texts[i]);
            if (key.length > Fingerprint::longest) {
                continue;
            }
            std::size_t at = key.hash() >> shift_;
            while (at < slots_.size() && slots_[at].key != vacant) {
                ++at;
            }
            slots_.resize(std::max(slots_.size(), at + 1));
            slots_[at] = {key, item_at(i)};
        }
        slots_.emplace_back(); // It ends every search, so that none wraps around.
    }

    [[nodiscard]] [[gnu::always_inline]] const Item* find(std::string_view text) const {
        const Fingerprint key = Fingerprint::of(text);
        for (const Slot* slot = &slots_[key.hash() >> shift_];; ++slot) {
            if (slot->key == key) [[likely]] {
                return &slot->item;
            }
            if (slot->key == vacant) {
                return nullptr;
            }
        }
    }

private:
    static constexpr std::size_t fewest_slots = 128;
    static constexpr std::size_t most_texts = 1024;
    static constexpr Fingerprint vacant{1, 0, 0}; // which no text has

    struct alignas(64) Slot {
        Fingerprint key = vacant;
        Item item = {};
    };

    std::vector<Slot> slots_;
    int shift_ = 0;
};

} // namespace dt
