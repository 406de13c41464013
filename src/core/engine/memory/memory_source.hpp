// Histograms from a table in memory.
#pragma once

#include "core/engine/memory/histogram_builder.hpp"
#include "core/engine/memory/partitioner.hpp"

namespace dt {

class MemorySource final : public HistogramSource {
public:
    MemorySource(const Dataset& data, Cases cases, HistogramLayout layout, Missing missing,
                 Workers& workers);

    // Gives a node the cases that a pass has fetched for it.
    void put(NodeId node, Cases cases);

    NodeStats start() override { return builders_.front().stats(cases_.front()); }
    void count(NodeId node, std::span<const FeatureId> features, std::size_t worker,
               const Visit& visit) override {
        builders_[worker].count(cases_[node], features, visit);
    }
    void count_branches(NodeId node, const Split& split, std::span<const FeatureId> features,
                        std::size_t worker, const Visit& visit) override;
    void count_first_branch(NodeId node, const Split& split, std::span<const FeatureId> features,
                            const Visit& visit) override;
    std::vector<std::vector<NodeStats>> partition(std::span<const NodeSplit> splits) override;
    void forget(NodeId node) override { free_storage(cases_[node]); }

private:
    const Dataset* data_;
    Workers* workers_;
    SegmentedVector<Cases> cases_; // for each node
    std::vector<HistogramBuilder> builders_;
    std::vector<HistogramBuilder> branch_builders_;
    std::vector<Partitioner> partitioners_;
};

} // namespace dt
