// The innermost loop of training: adding rows to the dense tables of several one-byte features.
#pragma once

#include <array>
#include <span>

#include "core/learn/rows/cases.hpp"

namespace dt {

constexpr std::size_t cases_per_checkpoint = 4096;

inline Row row_of(Row row) {
    return row;
}
inline Row row_of(const Case& item) {
    return item.row;
}

// One of the features that are counted together.
struct Lane {
    std::ptrdiff_t column; // from the first lane's code to this one's, in a row
    std::size_t offset;    // of its sums
};

// With the number of lanes known, the loop over them unrolls and their sums stay in registers.
template <std::size_t Lanes, bool IsFirst, class Contributions, class Item, class Sum>
void count_some_lanes(const Contributions& adding, std::span<const Item> items, std::size_t start,
                      const CodeColumn& first, std::span<const Lane> lanes, Sum* sums,
                      std::size_t span) {
    const Item* cases = items.data();
    const std::size_t last = items.size() - 1;
    const std::size_t end = std::min(last + 1, start + cases_per_checkpoint);
    const std::uint8_t* codes = first.narrow;
    const std::size_t stride = first.stride;
    const std::ptrdiff_t farthest = lanes.back().column;
    std::array<std::pair<std::ptrdiff_t, Sum*>, Lanes> own;
    for (std::size_t i = 0; i < Lanes; ++i) {
        own[i] = {lanes[i].column, sums + lanes[i].offset};
    }
    for (std::size_t i = start; i < end; ++i) {
        if constexpr (IsFirst) { // the later lanes find the rows in the cache
            const Row ahead = row_of(cases[std::min(i + cases_ahead, last)]);
            __builtin_prefetch(codes + ahead * stride + own.front().first);
            __builtin_prefetch(codes + ahead * stride + farthest);
            if constexpr (requires { adding.prefetch(ahead); }) {
                adding.prefetch(ahead);
            }
        }
        const std::uint8_t* row = codes + row_of(cases[i]) * stride;
        adding.contribute(i, [&](Slot slot, Sum sum) {
#pragma GCC unroll 10
            for (const auto& [column, lane_sums] : own) {
                lane_sums[slot * span + row[column]] += sum;
            }
        });
    }
}

// A stretch of cases is counted a few lanes at a time, so that those lanes' sums fit the fastest
// cache.
template <class Contributions, class Item, class Sum>
void count_lanes(const Contributions& adding, std::span<const Item> items, std::size_t start,
                 const CodeColumn& first, std::span<const Lane> lanes, Sum* sums,
                 std::size_t span) {
    const Lane* first_lane = lanes.data();
    const auto count_by = [&]<std::size_t Lanes>() {
        for (; lanes.size() >= Lanes; lanes = lanes.subspan(Lanes)) {
            // A wide table's lanes lie in several blocks, and then each group fetches its own.
            const bool is_first =
                lanes.data() == first_lane ||
                std::abs(lanes.back().column) >= static_cast<std::ptrdiff_t>(first.stride);
            is_first
                ? count_some_lanes<Lanes, true>(adding, items, start, first, lanes, sums, span)
                : count_some_lanes<Lanes, false>(adding, items, start, first, lanes, sums, span);
        }
    };
    if constexpr (sizeof(Sum) > sizeof(Amount)) { // gradients, which cost more to fetch
        count_by.template operator()<10>();
    }
    count_by.template operator()<5>();
    count_by.template operator()<2>();
    count_by.template operator()<1>();
}

} // namespace dt
