#include "core/engine/memory/redistributor.hpp"

#include <array>

namespace dt {

std::vector<Cases> Redistributor::update(GrownTree& tree, NodeId id, const Cases& cases) {
    const Split split = widened(tree[id].split, cases);
    std::vector<Cases> parts = partitioner_.partition(cases, split);
    for (BranchId branch = 0; branch < split.branches; ++branch) {
        if (branch == tree[id].children.size()) {
            tree[id].children.push_back(static_cast<NodeId>(tree.size()));
            tree.emplace_back();
        }
        tree[tree[id].children[branch]].stats = builder_.stats(parts[branch]);
    }
    GrownNode& node = tree[id];
    node.split = split;
    builder_.count(cases, std::array{split.feature}, [&](std::size_t, Entries histogram) {
        const Histogram by_branch = histogram_by_branch(histogram, split);
        node.gain = scorer_.score(scorer_.prepare(by_branch, node.stats.sums)).gain;
    });
    return parts;
}

void Redistributor::refit(GrownTree& tree, Cases cases) {
    tree.front().stats = builder_.stats(cases);
    std::vector<std::pair<NodeId, Cases>> pending;
    pending.emplace_back(0, std::move(cases));
    while (!pending.empty()) {
        const auto [node, at_node] = std::move(pending.back());
        pending.pop_back();
        if (tree[node].is_leaf()) {
            continue;
        }
        std::vector<Cases> parts = update(tree, node, at_node);
        for (std::size_t branch = 0; branch < parts.size(); ++branch) {
            pending.emplace_back(tree[node].children[branch], std::move(parts[branch]));
        }
    }
}

Split Redistributor::widened(Split split, const Cases& cases) {
    if (split.rest != no_branch) {
        return split;
    }
    std::vector<Code> new_values;
    builder_.count(cases, std::array{split.feature}, [&](std::size_t, Entries histogram) {
        for (histogram = known_entries(histogram); !histogram.empty();) {
            const Code value = take_value(histogram).front().value;
            if (split.branch_of_known(value) == no_branch) {
                new_values.push_back(value);
            }
        }
    });
    if (split.kind == Split::Kind::Groups) {
        split.rest = new_values.empty() ? no_branch : split.branches++;
        return split;
    }
    for (const Code value : new_values) {
        split.routes.push_back({value, split.branches++});
    }
    split.sort_routes();
    return split;
}

} // namespace dt
