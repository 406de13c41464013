// A summary of an ordered column that is the same for any order of its rows: the least and
// greatest key of each key prefix, dropping the fewest low bits that leave few enough prefixes.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "core/base/memory.hpp"
#include "core/base/workers.hpp"
#include "core/data/key.hpp"

namespace dt {

struct KeyRange {
    Key lowest;
    Key highest;
};

class KeySummary {
public:
    using Id = std::uint16_t; // from 1, leaving 0 for the unknown
    static constexpr std::size_t most_prefixes = 8192;

    // Makes room for `count` more keys, which may be at most a segment's worth.
    void reserve(std::size_t count);

    Id add(Key key) { return add(KeyRange{key, key}); }

    [[nodiscard]] bool is_overfull() const { return ranges_.size() > most_prefixes; }

    // Drops bits until the summary is not overfull, and numbers its ranges in ascending order.
    // Returns the new id for each old one.
    Buffer<Id> settle(const Workers& workers);

    // The range with id i is at i - 1.
    [[nodiscard]] std::span<const KeyRange> ranges() const { return ranges_; }

private:
    Id add(const KeyRange& added) {
        Id& id = slot_of(added.lowest);
        if (id == 0) {
            ranges_.push_back(added);
            id = static_cast<Id>(ranges_.size());
        } else {
            KeyRange& range = ranges_[id - 1];
            range.lowest = std::min(range.lowest, added.lowest);
            range.highest = std::max(range.highest, added.highest);
        }
        return id;
    }

    Id& slot_of(Key key) {
        constexpr std::uint64_t golden_ratio = 0x9E3779B97F4A7C15;
        const Key prefix = key >> dropped_bits_;
        std::size_t at = static_cast<std::uint64_t>(prefix) * golden_ratio >> hash_shift_;
        while (slots_[at] != 0 && ranges_[slots_[at] - 1].lowest >> dropped_bits_ != prefix) {
            at = (at + 1) & (slots_.size() - 1);
        }
        return slots_[at];
    }

    int dropped_bits_ = 0;
    int hash_shift_ = 0;
    Buffer<Id> slots_;
    Buffer<KeyRange> ranges_;
};

} // namespace dt
