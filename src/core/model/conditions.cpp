#include "core/model/conditions.hpp"

#include <algorithm>
#include <iterator>

namespace dt {

std::optional<Condition> branch_condition(const Model& model, const Tree& tree, NodeId id) {
    const Branch& branch = tree.nodes[id].branch;
    const Node& parent = tree.nodes[tree.nodes[id].parent];
    const Feature& feature = model.features[parent.feature];
    Condition condition{parent.feature, {}, {}, branch.categories};
    if (!feature.ordered && branch.kind == Branch::Kind::Rest) {
        condition.categories = other_categories(feature, listed_categories(tree, parent));
    }
    if (!feature.ordered || branch.kind == Branch::Kind::Among) {
        return condition.categories.empty() ? std::nullopt : std::optional(std::move(condition));
    }

    const std::span<const NodeId> siblings = parent.children;
    const auto previous =
        std::find_if(std::reverse_iterator(std::lower_bound(siblings.begin(), siblings.end(), id)),
                     siblings.rend(), [&](NodeId sibling) {
                         return tree.nodes[sibling].branch.kind == Branch::Kind::UpTo;
                     });
    if (previous != siblings.rend()) {
        condition.above = tree.nodes[*previous].branch.bound;
    }
    if (branch.kind == Branch::Kind::UpTo) {
        condition.up_to = branch.bound;
    }
    return condition;
}

void intersect(Condition& condition, const Condition& other) {
    condition.above = std::max(condition.above, other.above);
    if (other.up_to && (!condition.up_to || *other.up_to < *condition.up_to)) {
        condition.up_to = other.up_to;
    }
    std::vector<std::uint32_t> both;
    std::ranges::set_intersection(condition.categories, other.categories, std::back_inserter(both));
    condition.categories = std::move(both);
}

std::vector<std::uint32_t> listed_categories(const Tree& tree, const Node& node) {
    std::vector<std::uint32_t> listed;
    for (const NodeId child : node.children) {
        const std::vector<std::uint32_t>& categories = tree.nodes[child].branch.categories;
        listed.insert(listed.end(), categories.begin(), categories.end());
    }
    std::sort(listed.begin(), listed.end());
    return listed;
}

std::vector<std::uint32_t> other_categories(const Feature& feature,
                                            std::span<const std::uint32_t> categories) {
    std::vector<std::uint32_t> others;
    for (std::uint32_t category = 0; category < feature.categories.size(); ++category) {
        if (!std::ranges::binary_search(categories, category)) {
            others.push_back(category);
        }
    }
    return others;
}

} // namespace dt
