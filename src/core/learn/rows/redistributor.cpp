#include "core/learn/rows/redistributor.hpp"

#include <array>

namespace dt {

std::vector<Cases> Redistributor::update(GrownTree& tree, NodeId id, const Cases& cases) {
    const Test test = widened(tree[id].test, cases);
    std::vector<Cases> parts = divider_.divide(cases, test);
    for (BranchId branch = 0; branch < test.branches; ++branch) {
        if (branch == tree[id].children.size()) {
            tree[id].children.push_back(static_cast<NodeId>(tree.size()));
            tree.emplace_back();
        }
        tree[tree[id].children[branch]].totals = counter_.totals(parts[branch]);
    }
    GrownNode& node = tree[id];
    node.test = test;
    counter_.count(cases, std::array{test.feature}, [&](std::size_t, Cells table) {
        const Table by_branch = table_by_branch(table, test);
        node.gain = scorer_.score(scorer_.prepare(by_branch, node.totals.sums)).gain;
    });
    return parts;
}

void Redistributor::refit(GrownTree& tree, Cases cases) {
    tree.front().totals = counter_.totals(cases);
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

Test Redistributor::widened(Test test, const Cases& cases) {
    if (test.rest != no_branch) {
        return test;
    }
    std::vector<Code> new_values;
    counter_.count(cases, std::array{test.feature}, [&](std::size_t, Cells table) {
        for (table = known_cells(table); !table.empty();) {
            const Code value = take_value(table).front().value;
            if (test.branch_of_known(value) == no_branch) {
                new_values.push_back(value);
            }
        }
    });
    if (test.kind == Test::Kind::Groups) {
        test.rest = new_values.empty() ? no_branch : test.branches++;
        return test;
    }
    for (const Code value : new_values) {
        test.routes.push_back({value, test.branches++});
    }
    test.sort_routes();
    return test;
}

} // namespace dt
