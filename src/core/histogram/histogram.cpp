#include "core/histogram/histogram.hpp"

#include <algorithm>

namespace dt {
namespace {

std::uint64_t place_of(const Entry& entry) {
    return std::uint64_t{entry.value} << 32 | entry.statistic;
}

template <int Sign>
Histogram combine(Entries first, Entries second) {
    Histogram result(first.size() + second.size());
    Entry* out = result.data();
    auto a = first.begin();
    auto b = second.begin();
    while (a != first.end() && b != second.end()) {
        const bool from_first = place_of(*a) <= place_of(*b);
        const bool from_second = place_of(*b) <= place_of(*a);
        *out = from_first ? *a : *b;
        out->amount = (from_first ? a->amount : 0) + (from_second ? Sign * b->amount : 0);
        out += out->amount != 0 ? 1 : 0;
        a += from_first ? 1 : 0;
        b += from_second ? 1 : 0;
    }
    out = std::copy(a, first.end(), out);
    for (; b != second.end(); ++b) {
        *out++ = {b->value, b->statistic, Sign * b->amount};
    }
    result.resize(out - result.data());
    return result;
}

// Returns the number of entries that are left.
std::size_t normalize_in_place(std::span<Entry> entries) {
    std::sort(entries.begin(), entries.end(),
              [](const Entry& a, const Entry& b) { return place_of(a) < place_of(b); });
    std::size_t kept = 0;
    for (const Entry& entry : entries) {
        if (kept > 0 && place_of(entries[kept - 1]) == place_of(entry)) {
            entries[kept - 1].amount += entry.amount;
        } else {
            entries[kept++] = entry;
        }
    }
    const auto is_zero = [](const Entry& entry) { return entry.amount == 0; };
    return std::remove_if(entries.data(), entries.data() + kept, is_zero) - entries.data();
}

} // namespace

Entries known_entries(Entries histogram) {
    while (!histogram.empty() && histogram.back().value == unknown_value) {
        histogram = histogram.first(histogram.size() - 1);
    }
    return histogram;
}

Entries unknown_entries(Entries histogram) {
    return histogram.subspan(known_entries(histogram).size());
}

Histogram add_histograms(Entries first, Entries second) {
    return combine<1>(first, second);
}
Histogram subtract_histogram(Entries whole, Entries part) {
    return combine<-1>(whole, part);
}

void normalize(Histogram& entries) {
    entries.resize(normalize_in_place(entries));
}

void normalize(SmallBuffer<Entry>& entries) {
    entries.resize(normalize_in_place(entries));
}

} // namespace dt
