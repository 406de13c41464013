#include "core/grow/stored_tree.hpp"

namespace dt {
namespace {

struct Edge {
    NodeId grown;
    NodeId parent;
    Branch branch;
    bool takes_unknown;
};

std::vector<Branch> branches_of(const Split& split, BranchId count) {
    std::vector<Branch> branches(count, {Branch::Kind::Among, {}, {}});
    if (split.rest < count) {
        branches[split.rest].kind = Branch::Kind::Rest;
    }
    for (std::size_t i = 0; i < split.routes.size(); ++i) {
        Branch& branch = branches[split.routes[i].branch];
        if (split.kind == Split::Kind::Thresholds) {
            branch = {Branch::Kind::UpTo, split.thresholds[i], {}};
        } else if (branch.kind == Branch::Kind::Among) {
            branch.categories.push_back(split.routes[i].value);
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
    std::vector<Branch> branches = branches_of(node.split, node.split.branches);
    edges.reserve(branches.size());
    for (BranchId branch = 0; branch < branches.size(); ++branch) {
        edges.push_back({node.children[branch], stored, std::move(branches[branch]),
                         branch == node.split.unknown});
    }
    std::erase_if(edges, [&](const Edge& edge) { return grown[edge.grown].stats.weight == 0; });
    const auto first_category = [](const Edge& edge) {
        const Branch& branch = edge.branch;
        return std::pair(branch.categories.empty() ? UINT32_MAX : branch.categories.front(),
                         branch.kind == Branch::Kind::Among);
    };
    if (!std::ranges::is_sorted(edges, {}, first_category)) {
        std::ranges::stable_sort(edges, {}, first_category);
    }
    return edges;
}

// Calls done(id) once it needs a grown node no more.
template <class Done>
Tree store(const GrownTree& grown, const Schema& schema, const Workers& workers,
           std::span<const double> values, Done done) {
    Tree tree;
    tree.nodes.reserve(reachable_nodes(grown).size()); // Doubling would hold the nodes twice.
    std::vector<Edge> pending{{0, no_node, {}, false}};
    while (!pending.empty()) {
        workers.checkpoint();
        Edge edge = std::move(pending.back());
        pending.pop_back();
        const auto id = static_cast<NodeId>(tree.nodes.size());
        std::vector<Edge> edges = edges_of(grown, grown[edge.grown], id);
        if (edges.size() == 1) {
            // Subtree raising shared out the unknowns anew, and left only one branch with rows.
            done(std::exchange(edge.grown, edges.front().grown));
            pending.push_back(std::move(edge));
            continue;
        }

        const GrownNode& source = grown[edge.grown];
        Node& node = tree.nodes.emplace_back();
        node.parent = edge.parent;
        node.branch = std::move(edge.branch);
        node.feature = edges.empty() ? 0 : source.split.feature;
        node.gain = edges.empty() ? 0 : schema.numbers.unscaled_square(source.gain);
        static_cast<Outcome&>(node) =
            values.empty()
                ? source.stats.outcome(schema)
                : Outcome{schema.weights.real(source.stats.weight), {}, values[edge.grown]};
        for (std::size_t i = 0; i < source.split.surrogates.size() && !edges.empty(); ++i) {
            const Split& surrogate = source.split.surrogates[i];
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
        done(edge.grown);
    }
    return tree;
}

} // namespace

Tree stored_tree(const GrownTree& grown, const Schema& schema, const Workers& workers,
                 std::span<const double> values) {
    return store(grown, schema, workers, values, [](NodeId) {});
}

// The stored tree is one allocation, which cannot reuse the segments, so they go back to the
// system.
Tree move_to_stored_tree(GrownTree grown, const Schema& schema, const Workers& workers) {
    constexpr std::size_t segments_worth_returning = 64;
    std::vector<std::size_t> nodes_left(grown.size() / GrownTree::segment + 1, 0);
    for (const NodeId node : reachable_nodes(grown)) {
        ++nodes_left[node / GrownTree::segment];
    }
    std::size_t freed = 0;
    return store(grown, schema, workers, {}, [&](NodeId node) {
        if (--nodes_left[node / GrownTree::segment] == 0) {
            grown.free_segment_of(node);
            if (++freed % segments_worth_returning == 0) {
                memory::return_to_system();
            }
        }
    });
}

} // namespace dt
