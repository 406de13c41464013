#include "core/predict/compiled_tree.hpp"

#include "core/base/interrupts.hpp"

namespace dt {

CompiledTree::CompiledTree(const Model& model, const Tree& tree,
                           std::span<const std::uint32_t> input_of) {
    steps_.reserve(tree.nodes.size());
    std::vector<const Branch*> branches;
    for (const Node& node : tree.nodes) {
        check_interrupts();
        Step& step = steps_.emplace_back();
        if (node.is_leaf()) {
            continue;
        }
        branches.clear();
        for (const NodeId child : node.children) {
            branches.push_back(&tree.nodes[child].branch);
        }
        step.split = add_split(input_of[node.feature], node.children, branches);
        step.first_surrogate = static_cast<std::uint32_t>(surrogates_.size());
        step.surrogates = static_cast<std::uint32_t>(node.surrogates.size());
        for (const Surrogate& surrogate : node.surrogates) {
            branches = {&surrogate.branches.front(), &surrogate.branches.back()};
            surrogates_.push_back(add_split(input_of[surrogate.feature], node.children, branches));
        }
        const bool follows_heaviest = node.unknown_child == no_node && !model.blends;
        step.unknown = follows_heaviest ? tree.heaviest_child(node) : node.unknown_child;
    }
}

std::optional<std::size_t> CompiledTree::deciding_surrogate(NodeId node,
                                                            const Input* inputs) const {
    const Step& step = steps_[node];
    for (std::size_t i = 0; i < step.surrogates; ++i) {
        const Split& surrogate = surrogates_[step.first_surrogate + i];
        const Input& input = inputs[surrogate.input];
        if (input.known && route(surrogate, input.point) != no_node) {
            return i;
        }
    }
    return std::nullopt;
}

NodeId CompiledTree::route_unknown(NodeId node, const Input* inputs) const {
    const std::optional<std::size_t> deciding = deciding_surrogate(node, inputs);
    if (!deciding) {
        return steps_[node].unknown;
    }
    const Split& surrogate = surrogates_[steps_[node].first_surrogate + *deciding];
    return route(surrogate, inputs[surrogate.input].point);
}

CompiledTree::Split CompiledTree::add_split(std::uint32_t input, std::span<const NodeId> children,
                                            std::span<const Branch* const> branches) {
    const auto first_route = static_cast<std::uint32_t>(routes_.size());
    NodeId rest = no_node;
    std::vector<Route> categories;
    for (std::size_t i = 0; i < children.size(); ++i) {
        if (branches[i]->kind == Branch::Kind::UpTo) {
            routes_.push_back({branches[i]->bound, children[i]});
        } else if (branches[i]->kind == Branch::Kind::Rest) {
            rest = children[i];
        }
        for (const std::uint32_t category : branches[i]->categories) {
            categories.push_back({{category}, children[i]});
        }
    }
    std::ranges::sort(categories, {}, &Route::bound);
    Key next_category = 0;
    for (const Route& category : categories) {
        if (category.bound.key > next_category) {
            routes_.push_back({{category.bound.key - 1}, rest});
        }
        routes_.push_back(category);
        next_category = category.bound.key + 1;
    }
    routes_.push_back({{highest_key}, rest});
    return {input, first_route, static_cast<std::uint32_t>(routes_.size()) - first_route};
}

} // namespace dt
