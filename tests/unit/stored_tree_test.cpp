// A huge tree is freed while it is stored.
#include <gtest/gtest.h>

#include "core/grow/stored_tree.hpp"

namespace dt {
namespace {

// A full binary tree whose node i has the weight i + 1, and the children 2i + 1 and 2i + 2.
GrownTree full_tree(std::size_t levels) {
    GrownTree tree((std::size_t{1} << levels) - 1);
    for (NodeId id = 0; id < tree.size(); ++id) {
        GrownNode& node = tree[id];
        node.stats = {{{0, 0, id}, {0, 1, 1}}, id + 1};
        if (2 * id + 1 < tree.size()) {
            node.split = {0, Split::Kind::Thresholds, 2, {{0, 0}}, {Point{id}}, 1, no_branch, {}};
            node.children = {2 * id + 1, 2 * id + 2};
        }
    }
    return tree;
}

TEST(GrownTree, TakesNoAllocationForACutOfTwoClasses) {
    const GrownTree tree = full_tree(12);
    EXPECT_EQ(memory::used(), 4096 * sizeof(GrownNode));
}

TEST(GrownTree, IsStoredWholeWhileItsSegmentsAreFreed) {
    GrownTree grown = full_tree(13);
    grown[5].children.clear(); // This prunes all but one of 2,047 nodes.
    const Schema schema{};
    const Tree tree = move_to_stored_tree(std::move(grown), schema, Workers(1));
    ASSERT_EQ(tree.nodes.size(), 8191U - 2046U);
    for (const Node& node : tree.nodes) {
        if (!node.is_leaf()) {
            EXPECT_EQ(tree.nodes[node.children[0]].weight, 2 * node.weight);
            EXPECT_EQ(tree.nodes[node.children[1]].weight,
                      2 * node.weight + schema.weights.real(1));
        }
    }
}

} // namespace
} // namespace dt
