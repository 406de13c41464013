// The way to each node of a growing tree, from which a pass's itinerary is drawn.
#pragma once

#include <unordered_map>

#include "core/learn/grown_tree.hpp"
#include "core/learn/passes/census.hpp"

namespace dt {

class TreeMap {
public:
    explicit TreeMap(const GrownTree& tree) : tree_(&tree) {}

    void note_children(NodeId node);
    [[nodiscard]] NodeId parent(NodeId node) const { return places_[node].parent; }
    [[nodiscard]] std::size_t depth(NodeId node) const { return places_[node].depth; }

    // The weights by which a node's undecided rows are sent on, where its children's will not do.
    std::unordered_map<NodeId, Buffer<Amount>> decided;

    [[nodiscard]] Buffer<Amount> branch_weights(NodeId node) const;

    class Route {
    public:
        Route(const TreeMap& map, Itinerary start);

        // Adds the stops on the way to the node, too.
        void visit(NodeId node, Errand errand, const Test* test = nullptr);

        [[nodiscard]] std::uint32_t stop_of(NodeId node) const { return stops_.at(node); }

        Itinerary itinerary;

    private:
        void make_parent(NodeId node);

        const TreeMap& map_;
        std::unordered_map<NodeId, std::uint32_t> stops_{{0, 0}};
    };

private:
    struct Place {
        NodeId parent;
        std::uint32_t depth;
    };

    const GrownTree* tree_;
    Buffer<Place> places_{{no_node, 0}};
};

} // namespace dt
