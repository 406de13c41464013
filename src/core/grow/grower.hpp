// The one grower, for every algorithm and every engine.
//
//   1. Take a batch of nodes that may split.
//   2. For each node and feature, get the histogram and find its best split.
//   3. Choose each node's split among those.
//   4. Have the source partition the rows, and queue the children that may split in turn.
//
// A node's split depends on its rows alone, so the order of the work leaves no trace in the tree.
#pragma once

#include "core/grow/node_search.hpp"
#include "core/grow/pruning_bound.hpp"

namespace dt {

// Grows depth first, or under max_leaves best first. It suits a source that can count at any time.
GrownTree grow(HistogramSource& source, const Policy& policy, PruningBound& bound,
               Workers& workers);

// The steps by themselves, for an engine that must take them in another order.
class Grower {
public:
    // Gives the tree its root.
    Grower(GrownTree& tree, HistogramSource& source, const Policy& policy, PruningBound& bound,
           Workers& workers);

    std::vector<Siblings> waiting; // These nodes are still to be searched.

    std::vector<Siblings> take_batch();

    // Returns the splits that are worth making. The batch's other nodes become leaves.
    std::vector<FoundSplit> search(std::vector<Siblings> batch);
    void add_surrogates(std::span<FoundSplit> splits);
    void split(std::vector<FoundSplit> splits);

    // Asks the pruning bound again about the nodes that it put off. True if some are waiting now.
    bool resume_put_off();

    [[nodiscard]] std::size_t leaves() const { return leaves_; }

private:
    void queue(std::span<const NodeId> nodes, std::size_t depth, ParentHistograms parent);
    void pass_over(NodeId node, std::size_t depth);
    void make_leaf(NodeId node);

    GrownTree& tree_;
    HistogramSource& source_;
    const Policy& policy_;
    PruningBound& bound_;
    Workers& workers_;
    Phase growing_{workers_.progress, "growing"};
    NodeSearch search_{source_, policy_, workers_};
    Amount in_leaves_ = 0;
    std::size_t leaves_ = 1;
    std::vector<std::pair<NodeId, std::size_t>> put_off_; // Each node comes with its depth.
};

} // namespace dt
