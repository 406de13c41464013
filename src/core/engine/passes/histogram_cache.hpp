// What passes have brought for a growing tree: some nodes' packed histograms, and others' rows.
#pragma once

#include "core/engine/memory/memory_source.hpp"
#include "core/engine/passes/pass_budget.hpp"
#include "core/engine/passes/tree_map.hpp"

namespace dt {

class HistogramCache {
public:
    HistogramCache(PassAccess access, const Policy& policy, Workers& workers)
        : access_(std::move(access)), policy_(policy), workers_(workers) {}

    [[nodiscard]] bool has_weights() const { return access_.has_weights; }
    [[nodiscard]] PassBudget budget() const { return {policy_, access_}; }

    // Frees all rows, and the histograms too if they take much memory.
    void make_room();

    // Both fetches run passes. `undecided` is the weight that the node's parent left undecided.
    struct Found {
        NodeStats stats;
        Amount undecided;
    };
    std::unordered_map<NodeId, Found> fetch(const TreeMap& map,
                                            std::span<const SiblingRequest> requests);
    void fetch_branch_histograms(const TreeMap& map, const GrownTree& tree,
                                 std::span<const HistogramSource::NodeSplit> splits);

    // This runs a pass, and keeps nothing.
    void fetch_first_branch(const TreeMap& map, NodeId node, const Split& split,
                            std::span<const FeatureId> features,
                            const HistogramSource::Visit& visit) const;

    [[nodiscard]] bool has_histograms(NodeId node) const { return histograms_.contains(node); }
    void visit_histograms(NodeId node, std::span<const FeatureId> features,
                          const HistogramSource::Visit& visit) const {
        unpack(histograms_.at(node), features, policy_.layout, visit);
    }
    void visit_branch_histograms(NodeId node, std::span<const FeatureId> features,
                                 const HistogramSource::Visit& visit) const {
        unpack(branch_histograms_.at(node), features, {HistogramLayout::Kind::Classes, 2}, visit);
    }

    [[nodiscard]] bool has_rows(NodeId node) const {
        return node < has_rows_.size() && has_rows_[node];
    }
    [[nodiscard]] MemorySource& rows() { return *in_memory_; }
    void note_rows(NodeId node);

    void forget(NodeId node);

private:
    [[nodiscard]] HistogramBatch run_pass(const TreeMap::Route& route) const;
    [[nodiscard]] NodeStats stats_of(const NodeCounts& found) const;
    void unpack(const Bytes& histograms, std::span<const FeatureId> features,
                HistogramLayout layout, const HistogramSource::Visit& visit) const;
    void prepare_for_rows(const HistogramBatch& counts);
    void keep(const SiblingRequest& siblings, NodeId parent, const TreeMap::Route& route,
              HistogramBatch& counts);

    PassAccess access_;
    const Policy& policy_;
    Workers& workers_;

    std::unordered_map<NodeId, Bytes> histograms_;
    std::unordered_map<NodeId, Bytes> branch_histograms_;
    std::unique_ptr<Chunk> rows_;
    std::unique_ptr<MemorySource> in_memory_;
    std::vector<bool> has_rows_;
};

} // namespace dt
