#include "core/learn/stored_tree.hpp"

namespace dt {
namespace {

struct Edge {
    NodeId grown;
    NodeId parent;
    Branch branch;
    bool takes_unknown;
};

// The node's branches that hold rows, in the order in which they are shown.
std::vector<Edge> edges_of(const GrownTree& grown, const GrownNode& node, NodeId stored) {
    const Test& test = node.test;
    std::vector<Edge> edges;
    for (BranchId branch = 0; branch < node.children.size(); ++branch) {
        const auto kind = branch == test.rest ? Branch::Kind::Rest : Branch::Kind::Among;
        edges.push_back({node.children[branch], stored, {kind, {}, {}}, branch == test.unknown});
    }
    for (std::size_t i = 0; i < test.routes.size() && !node.is_leaf(); ++i) {
        Branch& branch = edges[test.routes[i].branch].branch;
        if (test.kind == Test::Kind::Thresholds) {
            branch = {Branch::Kind::UpTo, test.thresholds[i], {}};
        } else if (branch.kind == Branch::Kind::Among) {
            branch.categories.push_back(test.routes[i].value);
        }
    }
    std::erase_if(edges, [&](const Edge& edge) { return grown[edge.grown].totals.weight == 0; });
    const auto first_category = [](const Edge& edge) {
        return edge.branch.categories.empty() ? UINT32_MAX : edge.branch.categories.front();
    };
    std::stable_sort(edges.begin(), edges.end(), [&](const Edge& a, const Edge& b) {
        return first_category(a) < first_category(b);
    });
    return edges;
}

} // namespace

Tree stored_tree(const GrownTree& grown, const Schema& schema) {
    Tree tree;
    std::vector<Edge> pending{{0, no_node, {}, false}};
    while (!pending.empty()) {
        Edge edge = std::move(pending.back());
        pending.pop_back();
        const auto id = static_cast<NodeId>(tree.nodes.size());
        std::vector<Edge> edges = edges_of(grown, grown[edge.grown], id);
        if (edges.size() == 1) {
            // Raising shared the unknowns out anew, and left this test nothing to tell apart.
            edge.grown = edges.front().grown;
            pending.push_back(std::move(edge));
            continue;
        }
        pending.insert(pending.end(), std::move_iterator(edges.rbegin()),
                       std::move_iterator(edges.rend()));

        const GrownNode& source = grown[edge.grown];
        Node& node = tree.nodes.emplace_back();
        node.parent = edge.parent;
        node.branch = std::move(edge.branch);
        node.feature = edges.empty() ? 0 : source.test.feature;
        node.gain = edges.empty() ? 0 : source.gain;
        node.weight = schema.weights.real(source.totals.weight);
        for (const Cell& sum : source.totals.sums) {
            node.classes.push_back({sum.slot, schema.weights.real(sum.amount)});
        }
        if (edge.parent != no_node) {
            Node& parent = tree.nodes[edge.parent];
            node.depth = parent.depth + 1;
            parent.children.push_back(id);
            parent.unknown_child = edge.takes_unknown ? id : parent.unknown_child;
        }
    }
    return tree;
}

} // namespace dt
