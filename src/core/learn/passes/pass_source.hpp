// Frequency tables from passes over rows that are elsewhere.
//
// A pass brings the packed tables of as many nodes as fit, leaving out the heaviest sibling where
// the parent's are still at hand. Where it may, it brings a node's rows instead; that subtree then
// grows in memory, until the next pass needs the room.
#pragma once

#include "core/learn/passes/stock.hpp"

namespace dt {

class PassSource final : public TableSource {
public:
    PassSource(Counting counting, const Policy& policy, Workers& workers);

    [[nodiscard]] const Schema& schema() const override { return policy_.schema; }
    Totals start() override;
    void count(NodeId node, std::span<const FeatureId> features, std::size_t worker,
               const Visit& visit) override;
    void count_branches(NodeId node, const Test& test, std::span<const FeatureId> features,
                        std::size_t worker, const Visit& visit) override;
    std::vector<std::vector<Totals>> divide(std::span<const Division> divisions) override;
    void forget(NodeId node) override;

    [[nodiscard]] bool works_in_passes() const override { return true; }
    void follow(const GrownTree& tree) override;
    [[nodiscard]] bool holds_rows(NodeId node) const override { return stock_.has_rows(node); }
    [[nodiscard]] bool can_count(NodeId node) const override {
        return stock_.has_rows(node) || stock_.has_tables(node);
    }
    void fetch(std::span<const NodeId> nodes) override;
    void expect(std::span<const Division> divisions) override;

private:
    using Found = std::unordered_map<NodeId, Stock::Found>;

    [[nodiscard]] const GrownNode& at(NodeId node) const { return (*tree_)[node]; }
    [[nodiscard]] Brood children_of(NodeId parent) const;
    [[nodiscard]] bool shows_children(NodeId parent) const;
    [[nodiscard]] std::vector<Totals> children_from_table(NodeId parent) const;
    [[nodiscard]] std::vector<Totals> children_from_pass(NodeId parent, Found& found) const;
    Found fetch_children(std::span<const Division> divisions);
    bool mend_guess(NodeId parent, const Found& found);

    const Policy& policy_;
    Missing missing_ = policy_.options.missing;
    Stock stock_;
    const GrownTree* tree_ = nullptr;
    std::unique_ptr<TreeMap> map_;
    std::unordered_map<NodeId, Table> by_branch_; // the table of a node's test, until it is divided
};

} // namespace dt
