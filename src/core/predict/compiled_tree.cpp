#include "core/predict/compiled_tree.hpp"

namespace dt {

CompiledTree::CompiledTree(const Model& model, const Tree& tree,
                           std::span<const std::uint32_t> input_of) {
    steps_.reserve(tree.nodes.size());
    for (const Node& node : tree.nodes) {
        Step& step = steps_.emplace_back();
        if (node.is_leaf()) {
            continue;
        }
        step.input = input_of[node.feature];
        step.first_route = static_cast<std::uint32_t>(routes_.size());
        add_routes(tree, node);
        step.routes = static_cast<std::uint32_t>(routes_.size()) - step.first_route;
        const bool follows_heaviest = node.unknown_child == no_node && !model.blends;
        step.unknown = follows_heaviest ? tree.heaviest_child(node) : node.unknown_child;
    }
}

void CompiledTree::add_routes(const Tree& tree, const Node& node) {
    NodeId rest = no_node;
    std::vector<Route> categories;
    for (const NodeId child : node.children) {
        const Branch& branch = tree.nodes[child].branch;
        if (branch.kind == Branch::Kind::UpTo) {
            routes_.push_back({branch.bound, child});
        } else if (branch.kind == Branch::Kind::Rest) {
            rest = child;
        }
        for (const std::uint32_t category : branch.categories) {
            categories.push_back({{category}, child});
        }
    }
    std::sort(categories.begin(), categories.end(),
              [](const Route& a, const Route& b) { return a.bound < b.bound; });
    Key next_category = 0;
    for (const Route& category : categories) {
        if (category.bound.key > next_category) {
            routes_.push_back({{category.bound.key - 1}, rest});
        }
        routes_.push_back(category);
        next_category = category.bound.key + 1;
    }
    routes_.push_back({{highest_key}, rest});
}

} // namespace dt
