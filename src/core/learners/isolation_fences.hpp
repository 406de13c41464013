// The first splits of an isolation tree, which set apart what is unlike all of its sample.
//
// A random cut lies among the sample's values, so one far beyond them would pass for the outermost.
// The fences add nothing to the length of the paths that stay inside.
#pragma once

#include "core/data/dataset.hpp"
#include "core/model/model.hpp"

namespace dt {

class Fences {
public:
    Fences(Tree& tree, const Dataset& data, std::span<const Row> rows)
        : tree_(tree), data_(data), rows_(rows) {}

    // Returns the node that is inside all fences. `turn` is the tree's number.
    NodeId open(NodeId id, std::size_t turn);
    // Nodes are in preorder, so some of those outside must follow all that is inside.
    void close();

private:
    NodeId fence_range(NodeId id, std::uint32_t feature);
    NodeId fence_categories(NodeId id, std::uint32_t feature);
    NodeId add_fence(NodeId id, std::uint32_t feature, const Branch& first, bool is_first_inside,
                     bool admits_nulls);

    Tree& tree_;
    const Dataset& data_;
    std::span<const Row> rows_;
    std::vector<NodeId> open_fences_;
};

} // namespace dt
