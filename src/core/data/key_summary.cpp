#include "core/data/key_summary.hpp"

#include <array>
#include <bit>
#include <numeric>

#include "core/base/radix_sort.hpp"

namespace dt {

void KeySummary::reserve(std::size_t count) {
    const std::size_t wanted = std::bit_ceil(2 * (ranges_.size() + count) + 2);
    if (wanted <= slots_.size()) {
        return;
    }
    slots_.assign(wanted, 0);
    hash_shift_ = 64 - std::countr_zero(wanted);
    for (std::size_t i = 0; i < ranges_.size(); ++i) {
        slot_of(ranges_[i].lowest) = static_cast<Id>(i + 1);
    }
}

Buffer<KeySummary::Id> KeySummary::settle(const Workers& workers) {
    const Buffer<KeyRange> before = std::exchange(ranges_, {});
    Buffer<Id> ascending(before.size());
    std::iota(ascending.begin(), ascending.end(), 0);
    Buffer<Id> spare;
    radix_sort(
        ascending, spare, [&](Id i) { return unsigned_key(before[i].lowest) >> dropped_bits_; },
        workers);

    // Two neighbours become one prefix when the highest bit in which they differ is dropped.
    std::array<std::size_t, 64> merged_by_bit{};
    for (std::size_t i = 1; i < ascending.size(); ++i) {
        const Key difference = before[ascending[i - 1]].lowest ^ before[ascending[i]].lowest;
        ++merged_by_bit.at(63 - std::countl_zero(static_cast<std::uint64_t>(difference)));
    }
    for (std::size_t left = before.size(); left > most_prefixes; ++dropped_bits_) {
        left -= merged_by_bit.at(dropped_bits_);
    }

    std::fill(slots_.begin(), slots_.end(), 0);
    Buffer<Id> renumbered(before.size() + 1, 0);
    for (const Id i : ascending) {
        renumbered[i + 1] = add(before[i]);
    }
    return renumbered;
}

} // namespace dt
