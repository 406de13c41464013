#include "core/learn/stored_tree.hpp"

namespace dt {
namespace {

struct Edge {
    NodeId grown;
    NodeId parent;
    Branch branch;
    bool takes_unknown;
};

std::vector<Branch> branches_of(const Test& test, BranchId count) {
    std::vector<Branch> branches;
    for (BranchId branch = 0; branch < count; ++branch) {
        branches.push_back(
            {branch == test.rest ? Branch::Kind::Rest : Branch::Kind::Among, {}, {}});
    }
    for (std::size_t i = 0; i < test.routes.size(); ++i) {
        Branch& branch = branches[test.routes[i].branch];
        if (test.kind == Test::Kind::Thresholds) {
            branch = {Branch::Kind::UpTo, test.thresholds[i], {}};
        } else if (branch.kind == Branch::Kind::Among) {
            branch.categories.push_back(test.routes[i].value);
        }
    }
    return branches;
}

// The node's branches that hold rows, in the order in which they are shown.
std::vector<Edge> edges_of(const GrownTree& grown, const GrownNode& node, NodeId stored) {
    std::vector<Edge> edges;
    if (node.is_leaf()) {
        return edges;
    }
    std::vector<Branch> branches = branches_of(node.test, node.test.branches);
    for (BranchId branch = 0; branch < branches.size(); ++branch) {
        edges.push_back({node.children[branch], stored, std::move(branches[branch]),
                         branch == node.test.unknown});
    }
    std::erase_if(edges, [&](const Edge& edge) { return grown[edge.grown].totals.weight == 0; });
    const auto first_category = [](const Edge& edge) {
        const Branch& branch = edge.branch;
        return std::pair(branch.categories.empty() ? UINT32_MAX : branch.categories.front(),
                         branch.kind == Branch::Kind::Among);
    };
    std::stable_sort(edges.begin(), edges.end(), [&](const Edge& a, const Edge& b) {
        return first_category(a) < first_category(b);
    });
    return edges;
}

} // namespace

Tree stored_tree(const GrownTree& grown, const Schema& schema, const Workers& workers) {
    Tree tree;
    std::vector<Edge> pending{{0, no_node, {}, false}};
    while (!pending.empty()) {
        workers.checkpoint();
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

        const GrownNode& source = grown[edge.grown];
        Node& node = tree.nodes.emplace_back();
        node.parent = edge.parent;
        node.branch = std::move(edge.branch);
        node.feature = edges.empty() ? 0 : source.test.feature;
        node.gain = edges.empty() ? 0 : schema.numbers.unscaled_square(source.gain);
        static_cast<Outcome&>(node) = source.totals.outcome(schema);
        for (std::size_t i = 0; i < source.test.surrogates.size() && !edges.empty(); ++i) {
            const Test& surrogate = source.test.surrogates[i];
            const std::vector<Branch> branches = branches_of(surrogate, 2);
            const std::size_t first = edges.front().grown == source.children.front() ? 0 : 1;
            node.surrogates.push_back({surrogate.feature, {branches[first], branches[1 - first]}});
        }
        pending.insert(pending.end(), std::move_iterator(edges.rbegin()),
                       std::move_iterator(edges.rend()));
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
