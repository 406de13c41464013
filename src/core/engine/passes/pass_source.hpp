// Histograms from passes over rows that are elsewhere.
//
// A pass brings the packed histograms of as many nodes as fit. The heaviest sibling's come from
// subtraction if the parent's are still cached. Where it may, a pass brings a node's rows instead;
// that subtree then grows in memory, until the next pass needs the room.
#pragma once

#include "core/engine/passes/histogram_cache.hpp"
#include "core/grow/node_search.hpp"

namespace dt {

class PassSource final : public HistogramSource {
public:
    // `tree` is about to grow. A node has its split and its children before it is partitioned.
    PassSource(PassAccess access, const GrownTree& tree, const Policy& policy, Workers& workers)
        : policy_(policy), cache_(std::move(access), policy, workers), tree_(tree) {}

    NodeStats start() override;
    void count(NodeId node, std::span<const FeatureId> features, std::size_t worker,
               const Visit& visit) override;
    void count_branches(NodeId node, const Split& split, std::span<const FeatureId> features,
                        std::size_t worker, const Visit& visit) override;
    void count_first_branch(NodeId node, const Split& split, std::span<const FeatureId> features,
                            const Visit& visit) override;
    std::vector<std::vector<NodeStats>> partition(std::span<const NodeSplit> splits) override;
    void forget(NodeId node) override;

    // Without a pass, a node can be counted if either is held, and partitioned if its rows are.
    [[nodiscard]] bool holds_rows(NodeId node) const { return cache_.has_rows(node); }
    [[nodiscard]] bool holds_histograms(NodeId node) const { return cache_.has_histograms(node); }

    // Fetches histograms or rows for as many nodes as fit, at least one. It may evict others.
    void fetch(std::span<const NodeId> nodes);

    // Notes what a later pass needs to make these splits, while their nodes can still be counted.
    void expect(std::span<const FoundSplit> found);

private:
    using Found = std::unordered_map<NodeId, HistogramCache::Found>;

    [[nodiscard]] const GrownNode& at(NodeId node) const { return tree_[node]; }
    [[nodiscard]] SiblingRequest children_of(NodeId parent) const;
    [[nodiscard]] bool shows_children(NodeId parent) const;
    [[nodiscard]] std::vector<NodeStats> children_from_histogram(NodeId parent) const;
    [[nodiscard]] std::vector<NodeStats> children_from_pass(NodeId parent, Found& found) const;
    Found fetch_children(std::span<const NodeSplit> splits);
    bool mend_guess(NodeId parent, const Found& found);

    const Policy& policy_;
    Missing missing_ = policy_.options.missing;
    HistogramCache cache_;
    const GrownTree& tree_;
    TreeMap map_{tree_};
    // Each split's histogram by branch is kept until its node is partitioned.
    std::unordered_map<NodeId, Histogram> by_branch_;
};

} // namespace dt
