// The source of the grower's histograms. The grower itself never sees a row.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "core/grow/grown_tree.hpp"
#include "core/histogram/gradient_bins.hpp"

namespace dt {

// With more siblings, finding the last one's histograms by subtraction saves too little.
constexpr std::size_t most_subtracted = 32;

// Histograms of gradients that stay with their source, which also does the subtracting. Only the
// children of the latest split may be asked for.
class DenseHistograms {
public:
    virtual ~DenseHistograms() = default;

    // This comes first, while no worker is busy. It counts what is better not divided by features.
    virtual void count_ahead(NodeId node, std::span<const FeatureId> features) = 0;
    // After that, each feature must still be counted over so many rows.
    [[nodiscard]] virtual std::size_t rows_to_count() const = 0;

    // Different workers may call these at the same time, for different features. A feature must be
    // counted before it is read, and what is read lasts until the worker's next call.
    virtual void count(NodeId node, std::span<const FeatureId> features, std::size_t worker) = 0;
    virtual const GradientBins& bins(NodeId node, FeatureId feature, std::size_t worker) = 0;
};

class HistogramSource {
public:
    // A node whose rows go to its children, numbered from `first_child`.
    struct NodeSplit {
        NodeId node;
        const Split* split;
        NodeId first_child;
    };

    // It gets the histogram of the feature at `position`, which lasts only for the call.
    using Visit = std::function<void(std::size_t position, Entries histogram)>;

    virtual ~HistogramSource() = default;

    // Puts every row at node 0.
    virtual NodeStats start() = 0;

    // If it is not null, it takes the place of count().
    virtual DenseHistograms* dense() { return nullptr; }

    // Different workers may call this at the same time.
    virtual void count(NodeId node, std::span<const FeatureId> features, std::size_t worker,
                       const Visit& visit) = 0;

    // Counts a two-way split's branches in place of classes, over the rows that the split decides.
    virtual void count_branches(NodeId node, const Split& split,
                                std::span<const FeatureId> features, std::size_t worker,
                                const Visit& visit) = 0;

    // Counts the rows that a two-way split would send down its first branch. Only the sources of
    // single trees can.
    virtual void count_first_branch(NodeId /*node*/, const Split& /*split*/,
                                    std::span<const FeatureId> /*features*/,
                                    const Visit& /*visit*/) {}

    // Returns the statistics of each split's children.
    virtual std::vector<std::vector<NodeStats>> partition(std::span<const NodeSplit> splits) = 0;

    // Nothing more will be asked about this node.
    virtual void forget(NodeId node) = 0;
};

} // namespace dt
