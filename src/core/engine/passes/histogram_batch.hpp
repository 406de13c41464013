// The passes that grow a tree: each sends the rows down the tree so far, and counts at some nodes.
#pragma once

#include "core/data/chunk.hpp"
#include "core/engine/memory/partitioner.hpp"
#include "core/engine/memory/target_moments.hpp"
#include "core/engine/passes/packed_histograms.hpp"
#include "core/histogram/kernel.hpp"
#include "core/histogram/layout.hpp"

namespace dt {

// What a pass is to find at a node. Every kind but PassOn includes the node's statistics.
enum class RequestKind : std::uint8_t { PassOn, Stats, Histograms, BranchHistograms, Rows };

// The part of the tree that leads to the wanted nodes. Each of its nodes is a stop.
struct HistogramRequest {
    struct Stop {
        std::uint32_t parent = 0; // an earlier stop; the first is the root
        BranchId branch = 0;
        RequestKind kind = RequestKind::PassOn;
        Split split;            // for a parent, and for BranchHistograms
        Buffer<Amount> decided; // for a parent; see Partitioner::partition()

        template <class Wire>
        void fields(Wire& wire) {
            wire(parent, branch, kind, split, decided);
        }
    };

    HistogramLayout layout;
    Missing missing = Missing::Learned;
    std::vector<FeatureId> features; // the features to count
    Buffer<Stop> stops;

    void check(const Schema& schema) const;

    template <class Wire>
    void fields(Wire& wire) {
        wire(layout, missing, features, stops);
    }
};

// What was found at one stop.
struct NodeCounts {
    std::uint64_t cases = 0;
    Amount undecided = 0; // the weight that a parent's split left undecided
    TargetMoments moments;
    Bytes sums;       // one packed histogram
    Bytes histograms; // packed
    Bytes rows;       // see carried_rows.hpp

    template <class Wire>
    void fields(Wire& wire) {
        wire(cases, undecided, moments, sums, histograms, rows);
    }
};

using HistogramBatch = Buffer<NodeCounts>;
void merge(HistogramBatch& counts, HistogramBatch other);

class BatchCounter {
public:
    // The arguments must outlive it.
    BatchCounter(const HistogramRequest& request, const Chunk& chunk, const Workers& workers);

    // Counts these cases of the chunk as it is now.
    void add(Cases cases);
    HistogramBatch finish();

private:
    void count_at(std::uint32_t stop, const Cases& cases);
    template <class Contributions>
    void add_to_histograms(std::uint32_t stop, const Contributions& adding, std::size_t statistics);

    const HistogramRequest& request_;
    const Chunk& chunk_;
    const Workers& workers_;
    Partitioner partitioner_;
    Buffer<Buffer<std::uint32_t>> children_; // of each stop
    HistogramBatch counts_;
    Buffer<GrowingHistogram> sums_;
    Buffer<Buffer<GrowingHistogram>> histograms_;
    std::vector<Lane<Amount>> lanes_;
};

} // namespace dt
