// The path to each node of a growing tree, from which a pass's histogram request is built.
#pragma once

#include <unordered_map>

#include "core/engine/passes/histogram_batch.hpp"
#include "core/grow/grown_tree.hpp"
#include "core/grow/policy.hpp"

namespace dt {

class TreeMap {
public:
    explicit TreeMap(const GrownTree& tree) : tree_(tree) {}

    void note_children(NodeId node);
    [[nodiscard]] NodeId parent(NodeId node) const { return places_[node].parent; }
    [[nodiscard]] std::size_t depth(NodeId node) const { return places_[node].depth; }

    // Undecided rows follow these branch weights. A node without an entry uses its children's.
    std::unordered_map<NodeId, Buffer<Amount>> decided;

    [[nodiscard]] Buffer<Amount> branch_weights(NodeId node) const;

    class Route {
    public:
        Route(const TreeMap& map, const Policy& policy)
            : request{policy.layout, policy.options.missing, policy.features,
                      Buffer<HistogramRequest::Stop>(1)},
              map_(map) {}

        // Adds the stops on the way to the node, too.
        void visit(NodeId node, RequestKind kind, const Split* split = nullptr);

        [[nodiscard]] std::uint32_t stop_of(NodeId node) const { return stops_.at(node); }

        HistogramRequest request;

    private:
        const TreeMap& map_;
        std::unordered_map<NodeId, std::uint32_t> stops_{{0, 0}};
    };

private:
    struct Place {
        NodeId parent;
        std::uint32_t depth;
    };

    const GrownTree& tree_;
    Buffer<Place> places_{{no_node, 0}};
};

} // namespace dt
