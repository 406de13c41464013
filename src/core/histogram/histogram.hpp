// A histogram holds sums over the rows that have each value of a feature.
//
// Every split is chosen from one, wherever its rows were counted. It lists only the entries that
// are not zero, so it stays small on few rows. layout.hpp says what an entry's statistic can be.
#pragma once

#include <cstdint>
#include <span>

#include "core/base/memory.hpp"
#include "core/base/small_buffer.hpp"
#include "core/data/schema.hpp"

namespace dt {

using StatisticId = std::uint32_t;

constexpr Code unknown_value = UINT32_MAX;

struct Entry {
    Code value;
    StatisticId statistic;
    Amount amount;

    friend bool operator==(const Entry&, const Entry&) = default;
};

// Entries are ordered by value, then statistic. Unknown values come last.
using Histogram = Buffer<Entry>;
using Entries = std::span<const Entry>;

// The totals of a set of rows are a histogram of the single value 0.
using Sums = Histogram;

Entries known_entries(Entries histogram);
Entries unknown_entries(Entries histogram);

// Removes and returns the entries of the first value. The histogram must not be empty.
inline Entries take_value(Entries& histogram) {
    std::size_t count = 1;
    while (count < histogram.size() && histogram[count].value == histogram[0].value) {
        ++count;
    }
    const Entries taken = histogram.first(count);
    histogram = histogram.subspan(count);
    return taken;
}

Histogram add_histograms(Entries first, Entries second);
Histogram subtract_histogram(Entries whole, Entries part);

// Sorts the entries, adds up those of one value and statistic, and drops zeros.
void normalize(Histogram& entries);
void normalize(SmallBuffer<Entry>& entries);

// Returns the histogram with each value replaced by group_of(value).
template <class GroupOf>
Histogram regroup(Entries histogram, GroupOf group_of) {
    Histogram grouped(histogram.begin(), histogram.end());
    for (Entry& entry : grouped) {
        entry.value = group_of(entry.value);
    }
    normalize(grouped);
    return grouped;
}

inline Sums sums_of(Entries histogram) {
    return regroup(histogram, [](Code) { return Code{0}; });
}

} // namespace dt
