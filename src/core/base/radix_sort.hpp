// A sort by an unsigned key, in linear time.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <numeric>
#include <span>

#include "core/base/memory.hpp"
#include "core/base/workers.hpp"

namespace dt {

// Sorts by the keys' leading digits, which tell nearly all apart, and then each run that ties.
template <class Item, class KeyOf>
void radix_sort(std::span<Item> items, Item* spare, KeyOf key_of, const Workers& workers) {
    constexpr std::size_t few = 48;
    if (items.size() <= few) {
        std::sort(items.begin(), items.end(),
                  [&](const Item& a, const Item& b) { return key_of(a) < key_of(b); });
        return;
    }
    std::uint64_t varying = 0;
    for (const auto first = key_of(items.front()); const Item& item : items) {
        varying |= key_of(item) ^ first;
    }
    constexpr std::size_t most_digits = 2048;
    constexpr int most_passes = 3;
    const std::size_t digits = std::min(most_digits, std::bit_ceil(items.size()));
    const std::uint64_t digit_mask = digits - 1;
    const int ignored_bits = std::max(0, static_cast<int>(std::bit_width(varying)) -
                                             most_passes * std::countr_zero(digits));
    std::span<Item> from = items;
    for (std::uint64_t left = varying >> ignored_bits << ignored_bits; left != 0;) {
        workers.checkpoint();
        const int shift = std::countr_zero(left);
        left &= ~(digit_mask << shift);
        std::array<std::uint32_t, most_digits> starts;
        std::fill_n(starts.begin(), digits, 0);
        for (const Item& item : from) {
            ++starts[(key_of(item) >> shift) & digit_mask];
        }
        std::exclusive_scan(starts.begin(), starts.begin() + digits, starts.begin(),
                            std::uint32_t{0});
        workers.checkpoint();
        Item* to = from.data() == spare ? items.data() : spare;
        for (const Item& item : from) {
            to[starts[(key_of(item) >> shift) & digit_mask]++] = item;
        }
        from = {to, from.size()};
    }
    if (from.data() == spare) {
        std::copy(from.begin(), from.end(), items.begin());
    }
    for (std::size_t start = 0, end = 1; ignored_bits > 0 && start < items.size(); start = end++) {
        while (end < items.size() &&
               (key_of(items[end]) ^ key_of(items[start])) >> ignored_bits == 0) {
            ++end;
        }
        if (end - start > 1) {
            workers.checkpoint();
            radix_sort(items.subspan(start, end - start), spare, key_of, workers);
        }
    }
}

// `spare` is scratch space that the caller may keep between sorts.
template <class Item, class KeyOf>
void radix_sort(Buffer<Item>& items, Buffer<Item>& spare, KeyOf key_of, const Workers& workers) {
    spare.resize(std::max(spare.size(), items.size()));
    radix_sort(std::span(items), spare.data(), key_of, workers);
}

} // namespace dt
