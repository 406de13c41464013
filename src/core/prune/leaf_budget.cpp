#include "core/prune/leaf_budget.hpp"

namespace dt {
namespace {

// Item i is the most that can be saved with at most i leaves beyond the fewest possible.
using Savings = Buffer<double>;

// This is a knapsack. It notes how many of each budget's extra leaves the added child gets.
Savings with_child(const Savings& before, const Savings& child, std::size_t most,
                   Buffer<std::uint32_t>& given, const Workers& workers) {
    Savings both(std::min(most, before.size() + child.size() - 1), -HUGE_VAL);
    given.assign(both.size(), 0);
    for (std::uint32_t own = 0; own < child.size(); ++own) {
        workers.checkpoint();
        for (std::size_t i = 0; i < before.size() && i + own < both.size(); ++i) {
            if (before[i] + child[own] > both[i + own]) {
                both[i + own] = before[i] + child[own];
                given[i + own] = own;
            }
        }
    }
    return both;
}

} // namespace

double keep_best_leaves(GrownTree& tree, std::size_t leaves, const Policy& policy,
                        const Workers& workers) {
    Scorer scorer = policy.make_scorer();
    const auto saving_of = [&](const GrownNode& node) {
        return node.reliability * node.reliability *
               scorer.saving(histogram_of_children(tree, node));
    };
    // A forced split counts for more than all the others together.
    double bonus = 1;
    for (std::size_t id = 0; id < tree.size() && !policy.first_splits.empty(); ++id) {
        bonus += tree[id].is_leaf() ? 0 : saving_of(tree[id]);
    }
    std::vector<Savings> best(tree.size(), Savings{0});
    std::vector<Buffer<std::uint32_t>> given(tree.size());
    for (std::size_t id = tree.size(); id-- > 0;) {
        const GrownNode& node = tree[id];
        if (node.is_leaf() || node.children.size() > leaves) {
            continue;
        }
        const std::size_t added = node.children.size() - 1;
        Savings below{saving_of(node) + (node.is_forced ? bonus : 0)};
        for (const NodeId child : node.children) {
            below = with_child(below, std::exchange(best[child], {}), leaves - added, given[child],
                               workers);
        }
        best[id].assign(added, 0);
        best[id].insert(best[id].end(), below.begin(), below.end());
    }

    Buffer<std::size_t> extra(tree.size(), 0);
    extra[0] = best[0].size() - 1;
    for (std::size_t id = 0; id < tree.size(); ++id) {
        auto& children = tree[id].children;
        if (extra[id] + 1 < children.size()) {
            children.clear();
        }
        std::size_t left = extra[id] + 1 - children.size();
        for (auto child = children.rbegin(); child != children.rend(); ++child) {
            left -= extra[*child] = given[*child][left];
        }
    }
    const auto forced = std::ranges::count_if(reachable_nodes(tree), [&](NodeId id) {
        return tree[id].is_forced && !tree[id].is_leaf();
    });
    return best[0].back() - static_cast<double>(forced) * bonus;
}

} // namespace dt
