// A sort by an unsigned key, in linear time.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <numeric>

#include "core/base/memory.hpp"
#include "core/base/workers.hpp"

namespace dt {

// `spare` is scratch space that the caller may keep between sorts.
template <class Item, class KeyOf>
void radix_sort(Buffer<Item>& items, Buffer<Item>& spare, KeyOf key_of, const Workers& workers) {
    constexpr std::size_t few = 48;
    if (items.size() <= few) {
        std::sort(items.begin(), items.end(),
                  [&](const Item& a, const Item& b) { return key_of(a) < key_of(b); });
        return;
    }
    std::uint64_t varying = 0;
    for (const Item& item : items) {
        varying |= key_of(item) ^ key_of(items.front());
    }
    constexpr std::size_t most_digits = 2048;
    const std::size_t digits = std::min(most_digits, std::bit_ceil(items.size()));
    const std::uint64_t digit_mask = digits - 1;
    spare.resize(items.size());
    while (varying != 0) {
        workers.checkpoint();
        const int shift = std::countr_zero(varying);
        varying &= ~(digit_mask << shift);
        std::array<std::uint32_t, most_digits> starts;
        std::fill_n(starts.begin(), digits, 0);
        for (const Item& item : items) {
            ++starts[(key_of(item) >> shift) & digit_mask];
        }
        std::exclusive_scan(starts.begin(), starts.begin() + digits, starts.begin(),
                            std::uint32_t{0});
        for (const Item& item : items) {
            spare[starts[(key_of(item) >> shift) & digit_mask]++] = item;
        }
        items.swap(spare);
    }
}

} // namespace dt
