#include "core/data/key_summary.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "core/base/radix_sort.hpp"

namespace dt {

KeySummary::Id KeySummary::add(KeyRange added) {
    const Key prefix = added.lowest >> dropped_bits_;
    const std::size_t step = static_cast<std::uint64_t>(prefix) * golden_ratio >> 32 | 1;
    for (std::size_t at = home_of(prefix);; at = (at + step) & (slots_.size() - 1)) {
        KeyRange& range = slots_[at];
        const bool is_vacant = range.lowest > range.highest;
        if (is_vacant || range.lowest >> dropped_bits_ == prefix) {
            room_ -= is_vacant ? 1 : 0;
            range = {std::min(range.lowest, added.lowest), std::max(range.highest, added.highest)};
            return static_cast<Id>(at + 1);
        }
    }
}

// It works on copies of the members, which every store to a range would otherwise reload.
std::size_t KeySummary::add_until_full(Type type, const ColumnBatch& values, Id* ids) {
    // Other columns have pushed the table out of the cache, and it returns faster in order.
    constexpr std::size_t slots_in_line = 4;
    for (std::size_t at = 0; at < slots_.size() && slots_.size() <= 4 * values.rows;
         at += slots_in_line) {
        __builtin_prefetch(&slots_[at], 1, 2);
    }
    const auto add_each = [&, slots = slots_.data(), rows = values.rows, bits = values.bits,
                           nulls = values.nulls, dropped_bits = dropped_bits_, shift = shift_,
                           multiplier = multiplier_]<Key Magnitude>() {
        const Key prefix_mask = Key{-1} << dropped_bits;
        for (std::size_t row = 0; row < rows; ++row) {
            if (nulls[row] || !has_key(Magnitude, bits[row])) {
                ids[row] = 0;
                continue;
            }
            const Key key = key_with(Magnitude, bits[row]);
            const std::size_t at =
                static_cast<std::uint64_t>(key >> dropped_bits) * multiplier >> shift;
            const auto [lowest, highest] = slots[at];
            if ((((lowest ^ key) | (highest ^ key)) & prefix_mask) == 0) [[likely]] {
                slots[at] = {std::min(lowest, key), std::max(highest, key)};
                ids[row] = static_cast<Id>(at + 1);
                continue;
            }
            ids[row] = add(KeyRange{key, key});
            if (is_full()) {
                return row + 1;
            }
        }
        return rows;
    };
    return is_floating(type) ? add_each.operator()<highest_key>() : add_each.operator()<0>();
}

Buffer<KeySummary::Id> KeySummary::make_room(const Workers& workers) {
    constexpr std::size_t most_slots = 2 * most_prefixes;
    Settled before = settled(workers);
    slots_.assign(std::min(8 * slots_.size(), most_slots), vacant);
    room_ = slots_.size() == most_slots ? most_slots / 4 * 3 : slots_.size() / 4;
    shift_ = 64 - std::countr_zero(slots_.size());
    dropped_bits_ = before.dropped_bits;
    // Once bits are dropped the common prefixes are neighbours, and as such share cache lines.
    multiplier_ = dropped_bits_ > 0 ? std::uint64_t{1} << shift_ : golden_ratio;

    Buffer<Id> ids(1, 0);
    ids.reserve(before.ranges.size() + 1);
    for (const KeyRange& range : before.ranges) {
        ids.push_back(add(range));
    }
    for (Id& number : before.numbers) {
        number = ids[number];
    }
    return std::move(before.numbers);
}

KeySummary::Settled KeySummary::settled(const Workers& workers) const {
    Buffer<Id> ascending(slots_.size());
    std::size_t count = 0;
    for (std::size_t at = 0; at < slots_.size(); ++at) {
        ascending[count] = static_cast<Id>(at);
        count += slots_[at].lowest <= slots_[at].highest ? 1 : 0;
    }
    ascending.resize(count);
    Buffer<Id> spare;
    radix_sort(
        ascending, spare, [&](Id at) { return unsigned_key(slots_[at].lowest) >> dropped_bits_; },
        workers);

    // Two neighbours become one prefix when the highest bit in which they differ is dropped.
    std::array<std::size_t, 64> merged_by_bit{};
    for (std::size_t i = 1; i < count; ++i) {
        const Key difference = slots_[ascending[i - 1]].lowest ^ slots_[ascending[i]].lowest;
        ++merged_by_bit.at(63 - std::countl_zero(static_cast<std::uint64_t>(difference)));
    }
    int dropped = dropped_bits_;
    for (; count > most_prefixes; ++dropped) {
        count -= merged_by_bit.at(dropped);
    }

    Settled result{dropped, {}, Buffer<Id>(slots_.size() + 1, 0)};
    result.ranges.reserve(count);
    for (const Id at : ascending) {
        const KeyRange& range = slots_[at];
        if (result.ranges.empty() ||
            result.ranges.back().lowest >> dropped != range.lowest >> dropped) {
            result.ranges.push_back(range);
        }
        result.ranges.back().highest = range.highest;
        result.numbers[at + 1] = static_cast<Id>(result.ranges.size());
    }
    return result;
}

} // namespace dt
