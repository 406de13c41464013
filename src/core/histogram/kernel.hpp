// The innermost loop of training, which every engine uses: it adds rows to dense histograms.
#pragma once

#include <algorithm>
#include <array>
#include <span>

#include "core/base/workers.hpp"
#include "core/histogram/cases.hpp"
#include "core/histogram/histogram.hpp"

namespace dt {

// Below the root a node's rows lie far apart, so each is fetched this many rows ahead.
constexpr std::size_t rows_ahead = 16;
constexpr std::size_t rows_per_checkpoint = 4096;
constexpr std::size_t most_lanes = 32;

inline Row row_of(Row row) {
    return row;
}
inline Row row_of(const Case& item) {
    return item.row;
}

// Calls visit(i, code) for each of the items, which are rows or cases.
template <class Items, class Visit>
void for_each_code(const CodeColumn& column, const Items& items, Visit visit) {
    const auto* list = items.data();
    const std::size_t size = items.size();
    const auto walk = [&](const auto* codes, std::size_t stride) {
        for (std::size_t i = 0; i < size; ++i) {
            __builtin_prefetch(codes +
                               row_of(list[std::min(i + 2 * rows_ahead, size - 1)]) * stride);
            visit(i, Code{codes[row_of(list[i]) * stride]});
        }
    };
    column.narrow != nullptr ? walk(column.narrow, column.stride) : walk(column.wide.data(), 1);
}

// A lane is one of the features that are counted together, with its histogram.
template <class Sum>
struct Lane {
    const CodeColumn* column;
    Sum* sums;
};

// With the number of lanes known, the loop over them unrolls and their addresses stay in registers.
template <std::size_t Count, bool Prefetches, class Contributions, class Item, class Sum,
          class Place>
void count_lanes(const Contributions& contributions, std::span<const Item> items, std::size_t start,
                 std::span<const Lane<Sum>> lanes, Place place) {
    const Item* list = items.data();
    const std::size_t last = items.size() - 1;
    const std::size_t end = std::min(last + 1, start + rows_per_checkpoint);
    const std::uint8_t* codes = lanes.front().column->narrow;
    const std::size_t stride = lanes.front().column->stride;
    const std::ptrdiff_t farthest = lanes.back().column->narrow - codes;
    std::array<std::pair<std::ptrdiff_t, Sum*>, Count> own;
    for (std::size_t i = 0; i < Count; ++i) {
        own[i] = {lanes[i].column->narrow - codes, lanes[i].sums};
    }
    for (std::size_t i = start; i < end; ++i) {
        if constexpr (Prefetches) {
            const Row ahead = row_of(list[std::min(i + rows_ahead, last)]);
            __builtin_prefetch(codes + ahead * stride);
            __builtin_prefetch(codes + ahead * stride + farthest);
            if constexpr (requires { contributions.prefetch(ahead); }) {
                contributions.prefetch(ahead);
            }
        }
        const std::uint8_t* row = codes + row_of(list[i]) * stride;
        // The codes are read first, since a read after a write to the sums may have to wait for it.
        std::array<Code, Count> of_row;
#pragma GCC unroll 10
        for (std::size_t lane = 0; lane < Count; ++lane) {
            of_row[lane] = row[own[lane].first];
        }
        contributions.contribute(i, [&](StatisticId statistic, Sum sum) {
#pragma GCC unroll 10
            for (std::size_t lane = 0; lane < Count; ++lane) {
                own[lane].second[place(of_row[lane], statistic)] += sum;
            }
        });
    }
}

// A stretch of rows is counted a few lanes at a time, so that their sums fit the fastest cache.
template <class Contributions, class Item, class Sum, class Place>
void count_stretch(const Contributions& contributions, std::span<const Item> items,
                   std::size_t start, std::span<const Lane<Sum>> lanes, Place place) {
    const Lane<Sum>* first = lanes.data();
    bool is_far = true;
    if constexpr (requires { contributions.fits_cache; }) {
        is_far = !contributions.fits_cache;
    }
    const auto count_by = [&]<std::size_t Count>() {
        for (; lanes.size() >= Count; lanes = lanes.subspan(Count)) {
            // Later lanes find the rows in the cache, unless a wide table has them in other blocks.
            const std::size_t spread =
                std::abs(lanes.back().column->narrow - first->column->narrow);
            is_far && (lanes.data() == first || spread >= first->column->stride)
                ? count_lanes<Count, true>(contributions, items, start, lanes, place)
                : count_lanes<Count, false>(contributions, items, start, lanes, place);
        }
    };
    if constexpr (sizeof(Sum) > sizeof(Amount)) { // Packed gradients cost more to fetch.
        [&]<std::size_t... Fewer>(std::index_sequence<Fewer...>) {
            (count_by.template operator()<10 - Fewer>(), ...);
        }
        (std::make_index_sequence<10>());
    } else {
        count_by.template operator()<5>();
        count_by.template operator()<2>();
        count_by.template operator()<1>();
    }
}

// Adds what each item contributes to sums[place(code, statistic)] of every lane. Neighbouring lanes
// of one-byte codes share a walk over the items.
template <class Contributions, class Item, class Sum, class Place>
void count_dense(const Contributions& contributions, std::span<const Item> items,
                 std::span<const Lane<Sum>> lanes, Place place, const Workers& workers) {
    for (std::size_t count = 1; !lanes.empty(); lanes = lanes.subspan(std::exchange(count, 1))) {
        const CodeColumn& first = *lanes.front().column;
        while (first.narrow != nullptr && count < std::min(lanes.size(), most_lanes) &&
               lanes[count].column->stride == first.stride) {
            ++count;
        }
        for (std::size_t start = 0; start < items.size(); start += rows_per_checkpoint) {
            workers.checkpoint();
            if (first.narrow != nullptr) {
                count_stretch(contributions, items, start, lanes.first(count), place);
                continue;
            }
            const auto some =
                items.subspan(start, std::min(rows_per_checkpoint, items.size() - start));
            for_each_code(first, some, [&, sums = lanes.front().sums](std::size_t i, Code code) {
                contributions.contribute(start + i, [&](StatisticId statistic, Sum sum) {
                    sums[place(code, statistic)] += sum;
                });
            });
        }
    }
}

} // namespace dt
