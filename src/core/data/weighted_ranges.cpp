#include "core/data/weighted_ranges.hpp"

#include "core/base/wire.hpp"

namespace dt {
namespace {

Buffer<Amount> renumbered(std::span<const Amount> weights, std::span<const KeySummary::Id> new_ids,
                          std::size_t ids) {
    Buffer<Amount> moved(ids, 0);
    for (std::size_t id = 0; id < weights.size(); ++id) {
        moved[new_ids[id]] += weights[id];
    }
    return moved;
}

// Joins the neighbours that have one prefix.
void join_prefixes(WeightedRanges& summary) {
    auto& [dropped, ranges, weights] = summary;
    std::size_t kept = 0;
    for (std::size_t i = 0; i < ranges.size(); ++i) {
        if (kept > 0 && ranges[kept - 1].lowest >> dropped == ranges[i].lowest >> dropped) {
            ranges[kept - 1].highest = std::max(ranges[kept - 1].highest, ranges[i].highest);
            weights[kept - 1] += weights[i];
        } else {
            ranges[kept] = ranges[i];
            weights[kept++] = weights[i];
        }
    }
    ranges.resize(kept);
    weights.resize(kept);
}

} // namespace

void WeightedRanges::merge(const WeightedRanges& other) {
    require_sound(other.dropped_bits < 63 && other.ranges.size() == other.weights.size() &&
                  std::ranges::is_sorted(other.ranges, {}, &KeyRange::lowest));
    WeightedRanges both{std::max(dropped_bits, other.dropped_bits), {}, {}};
    both.ranges.reserve(ranges.size() + other.ranges.size());
    both.weights.reserve(both.ranges.capacity());
    for (std::size_t mine = 0, theirs = 0; mine < ranges.size() || theirs < other.ranges.size();) {
        const bool is_mine =
            theirs == other.ranges.size() ||
            (mine < ranges.size() && ranges[mine].lowest < other.ranges[theirs].lowest);
        both.ranges.push_back(is_mine ? ranges[mine] : other.ranges[theirs]);
        both.weights.push_back(is_mine ? weights[mine++] : other.weights[theirs++]);
    }
    for (join_prefixes(both); both.ranges.size() > KeySummary::most_prefixes; join_prefixes(both)) {
        ++both.dropped_bits;
    }
    *this = std::move(both);
}

void RangeWeigher::append(const ColumnBatch& batch, Type type, std::span<const Amount> weights,
                          const Workers& workers) {
    constexpr std::size_t ahead = 16;
    const Key magnitude = magnitude_bits(type);
    for (std::size_t row = 0; row < batch.rows; ++row) {
        summary_.prefetch(key_with(magnitude, batch.bits[std::min(row + ahead, batch.rows - 1)]));
        if (!batch.nulls[row] && has_key(magnitude, batch.bits[row])) {
            weights_[summary_.add(key_with(magnitude, batch.bits[row]))] += weights[row];
            if (summary_.is_full()) {
                const Buffer<KeySummary::Id> new_ids = summary_.make_room(workers);
                weights_ = renumbered(weights_, new_ids, summary_.ids());
            }
        }
    }
}

WeightedRanges RangeWeigher::finish(const Workers& workers) const {
    auto [dropped_bits, ranges, numbers] = summary_.settled(workers);
    Buffer<Amount> weights = renumbered(weights_, numbers, ranges.size() + 1);
    weights.erase(weights.begin());
    return {static_cast<std::uint8_t>(dropped_bits), std::move(ranges), std::move(weights)};
}

} // namespace dt
