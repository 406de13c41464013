// Where the grower gets its frequency tables. It never sees a row.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "core/learn/grown_tree.hpp"

namespace dt {

// With more siblings, finding the last one's tables by subtraction saves too little.
constexpr std::size_t most_subtracted = 32;

class TableSource {
public:
    // A node whose rows go to its children, numbered from `first_child`.
    struct Division {
        NodeId node;
        const Test* test;
        NodeId first_child;
    };

    // Gets the table of the feature at `position` in the request. It lasts only for the call.
    using Visit = std::function<void(std::size_t position, Cells table)>;

    virtual ~TableSource() = default;

    [[nodiscard]] virtual const Schema& schema() const = 0;

    // Puts every row at node 0.
    virtual Totals start() = 0;

    // Different workers may call this at the same time.
    virtual void count(NodeId node, std::span<const FeatureId> features, std::size_t worker,
                       const Visit& visit) = 0;

    // The same with the branches of a two-way test in place of classes, over the rows that it
    // knows.
    virtual void count_branches(NodeId node, const Test& test, std::span<const FeatureId> features,
                                std::size_t worker, const Visit& visit) = 0;

    // Returns the totals of each division's children.
    virtual std::vector<std::vector<Totals>> divide(std::span<const Division> divisions) = 0;

    // Nothing more will be asked about this node.
    virtual void forget(NodeId node) = 0;

    // The rest is for a source whose rows are elsewhere. Each pass over them is dear, so the grower
    // gathers its questions, and asks them when nothing else is left to do.
    [[nodiscard]] virtual bool works_in_passes() const { return false; }

    // The tree that is about to grow. A node has its test and children before it is divided.
    virtual void follow(const GrownTree& /*tree*/) {}

    // Whether the node can be divided without a pass, and whether it can be counted without one.
    [[nodiscard]] virtual bool holds_rows(NodeId /*node*/) const { return true; }
    [[nodiscard]] virtual bool can_count(NodeId /*node*/) const { return true; }

    // Makes as many of these countable as fit, and one at least. All others may cease to be.
    virtual void fetch(std::span<const NodeId> /*nodes*/) {}

    // These nodes have just been counted, and may be divided so. Their branches may be counted now.
    virtual void expect(std::span<const Division> /*divisions*/) {}
};

} // namespace dt
