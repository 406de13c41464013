// Frequency tables from a table in memory.
#pragma once

#include "core/learn/rows/counter.hpp"
#include "core/learn/rows/divider.hpp"

namespace dt {

class MemorySource final : public TableSource {
public:
    MemorySource(const Dataset& data, Cases cases, Statistic statistic, Missing missing,
                 Workers& workers);

    // For rows that were brought to a node elsewhere.
    void put(NodeId node, Cases cases);

    [[nodiscard]] const Schema& schema() const override { return data_->schema; }
    Totals start() override { return counters_.front().totals(cases_.front()); }
    void count(NodeId node, std::span<const FeatureId> features, std::size_t worker,
               const Visit& visit) override {
        counters_[worker].count(cases_[node], features, visit);
    }
    void count_branches(NodeId node, const Test& test, std::span<const FeatureId> features,
                        std::size_t worker, const Visit& visit) override;
    std::vector<std::vector<Totals>> divide(std::span<const Division> divisions) override;
    void forget(NodeId node) override { free_storage(cases_[node]); }

private:
    const Dataset* data_;
    Workers* workers_;
    Buffer<Cases> cases_; // for each node
    std::vector<Counter> counters_;
    std::vector<Counter> branch_counters_;
    std::vector<Divider> dividers_;
};

} // namespace dt
