// The key summary of an ordered column whose rows are not kept, with each range's weight. The
// summaries of any parts of the column merge into that of the whole.
#pragma once

#include <span>

#include "core/data/amount.hpp"
#include "core/data/batch.hpp"
#include "core/data/key_summary.hpp"

namespace dt {

struct WeightedRanges {
    std::uint8_t dropped_bits = 0;
    Buffer<KeyRange> ranges; // ascending
    Buffer<Amount> weights;

    void merge(const WeightedRanges& other);

    template <class Wire>
    void fields(Wire& wire) {
        wire(dropped_bits, ranges, weights);
    }
};

class RangeWeigher {
public:
    void append(const ColumnBatch& batch, Type type, std::span<const Amount> weights,
                const Workers& workers);
    [[nodiscard]] WeightedRanges finish(const Workers& workers) const;

private:
    KeySummary summary_;
    Buffer<Amount> weights_ = Buffer<Amount>(summary_.ids(), 0); // by id
};

} // namespace dt
