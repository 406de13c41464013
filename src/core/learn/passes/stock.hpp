// What passes have brought for a growing tree: some nodes' packed tables, and others' rows.
#pragma once

#include "core/learn/passes/pass_budget.hpp"
#include "core/learn/passes/tree_map.hpp"
#include "core/learn/rows/memory_source.hpp"

namespace dt {

// How a table's rows are reached.
struct Counting {
    std::function<Census(const Itinerary&)> take_census;
    const Chunk* shape; // of the rows
    std::size_t processes;
    bool brings_rows;
    bool has_weights; // other than 1
};

class Stock {
public:
    Stock(Counting counting, const Policy& policy, Workers& workers);

    [[nodiscard]] Statistic statistic() const { return statistic_; }
    [[nodiscard]] bool has_weights() const { return counting_.has_weights; }
    [[nodiscard]] PassBudget budget() const;

    // Lets go of all rows, and of the tables if they take too much.
    void make_room();

    // Each runs passes. The totals, and the weight that its parent left undecided, for each node.
    struct Found {
        Totals totals;
        Amount undecided;
    };
    std::unordered_map<NodeId, Found> fetch(const TreeMap& map, std::span<const Brood> broods);
    void fetch_branch_tables(const TreeMap& map, const GrownTree& tree,
                             std::span<const TableSource::Division> divisions);

    [[nodiscard]] bool has_tables(NodeId node) const { return tables_.contains(node); }
    void visit_tables(NodeId node, std::span<const FeatureId> features,
                      const TableSource::Visit& visit) const {
        unpack(tables_.at(node), features, statistic_, visit);
    }
    void visit_branch_tables(NodeId node, std::span<const FeatureId> features,
                             const TableSource::Visit& visit) const {
        unpack(branch_tables_.at(node), features, {Statistic::Kind::Classes, 2}, visit);
    }

    [[nodiscard]] bool has_rows(NodeId node) const {
        return node < has_rows_.size() && has_rows_[node];
    }
    [[nodiscard]] MemorySource& rows() { return *in_memory_; }
    void note_rows(NodeId node);

    void forget(NodeId node);

private:
    [[nodiscard]] TreeMap::Route new_route(const TreeMap& map) const;
    [[nodiscard]] Census take_census(const TreeMap::Route& route) const;
    [[nodiscard]] Totals totals_of(const Findings& found) const;
    void unpack(const Bytes& tables, std::span<const FeatureId> features, Statistic statistic,
                const TableSource::Visit& visit) const;
    void prepare_for_rows(const Census& census);
    void keep(const Brood& brood, NodeId parent, const TreeMap::Route& route, Census& census);

    Counting counting_;
    const Policy& policy_;
    Workers& workers_;
    Statistic statistic_;

    std::unordered_map<NodeId, Bytes> tables_;
    std::unordered_map<NodeId, Bytes> branch_tables_;
    std::unique_ptr<Chunk> rows_;
    std::unique_ptr<MemorySource> in_memory_;
    std::vector<bool> has_rows_;
};

} // namespace dt
