// Counts quantised gradients, for which a bin is a single word.
//
// All the bins of twenty features then fit the fastest cache, and a row takes one addition for
// each. A word has room for only a few thousand rows, so the sums are widened after that many.
#pragma once

#include "core/engine/gradient_sums.hpp"
#include "core/grow/split.hpp"

namespace dt {

// Each thread needs its own.
class QuantizedCounter {
public:
    // Where the widened sums of a one-byte feature go.
    struct Destination {
        FeatureId feature;
        CountedGradient* sums;
    };

    // The table must outlive it.
    explicit QuantizedCounter(const Dataset& data);

    std::vector<Destination> destinations;

    // It counts every one-byte feature, since leaving a few out would save nothing.
    void add(std::span<const Row> rows, const QuantizedGradient* gradients, const Workers& workers);

    // Adds to the destinations what has been counted since the last call.
    void widen();

private:
    // These features' codes lie side by side.
    struct Run {
        const CodeColumn* first;
        std::size_t features;
    };

    const Dataset* data_;
    std::vector<Run> runs_;
    std::vector<std::size_t> first_bins_; // for each feature
    Buffer<std::uint64_t> bins_;
    std::size_t pending_ = 0; // So many rows are in the bins.
};

} // namespace dt
