// A summary of an ordered column that is the same for any order of its rows: the least and
// greatest key of each key prefix, dropping the fewest low bits that leave few enough prefixes.
#pragma once

#include <algorithm>
#include <cstdint>

#include "core/base/memory.hpp"
#include "core/base/workers.hpp"
#include "core/data/batch.hpp"
#include "core/data/key.hpp"

namespace dt {

struct KeyRange {
    Key lowest;
    Key highest;

    template <class Wire>
    void fields(Wire& wire) {
        wire(lowest, highest);
    }
};

class KeySummary {
public:
    using Id = std::uint16_t; // from 1, leaving 0 for the unknown
    static constexpr std::size_t most_prefixes = 8192;

    // Returns the id of the key's range. The summary must not be full.
    Id add(Key key) {
        const std::size_t at = home_of(key >> dropped_bits_);
        KeyRange& range = slots_[at];
        // A vacant slot's ends differ in sign, so they cannot both have the key's prefix.
        if (((range.lowest ^ key) | (range.highest ^ key)) >> dropped_bits_ != 0) {
            return add(KeyRange{key, key});
        }
        range = {std::min(range.lowest, key), std::max(range.highest, key)};
        return static_cast<Id>(at + 1);
    }

    // Adds the values of a column of this type, and gives an unknown one the id 0. Returns how many
    // it added, which is all of them unless it became full.
    std::size_t add_until_full(Type type, const ColumnBatch& values, Id* ids);

    void prefetch(Key key) const { __builtin_prefetch(&slots_[home_of(key >> dropped_bits_)]); }

    [[nodiscard]] std::size_t ids() const { return slots_.size() + 1; }
    [[nodiscard]] bool is_full() const { return room_ == 0; }

    // Grows the hash table, or drops more bits. Returns the new id for each old one.
    Buffer<Id> make_room(const Workers& workers);

    struct Settled {
        int dropped_bits;
        Buffer<KeyRange> ranges; // ascending, and at most most_prefixes
        Buffer<Id> numbers;      // for each id, the number of its range, from 1
    };
    [[nodiscard]] Settled settled(const Workers& workers) const;

private:
    static constexpr std::uint64_t golden_ratio = 0x9E3779B97F4A7C15;
    static constexpr KeyRange vacant{highest_key, lowest_key};

    Id add(KeyRange added);
    [[nodiscard]] std::size_t home_of(Key prefix) const {
        return static_cast<std::uint64_t>(prefix) * multiplier_ >> shift_;
    }

    int dropped_bits_ = 0;
    int shift_ = 62;
    std::uint64_t multiplier_ = golden_ratio;
    Buffer<KeyRange> slots_ = Buffer<KeyRange>(4, vacant); // an id is its slot plus 1
    std::size_t room_ = 3;
};

} // namespace dt
