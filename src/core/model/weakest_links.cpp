#include "core/model/weakest_links.hpp"

#include <algorithm>

namespace dt {
namespace {

// Splits that are removed together.
struct Block {
    double saving;
    double leaves;

    [[nodiscard]] double price() const { return saving / leaves; }
    bool operator<(const Block& other) const { return price() < other.price(); }
};

using Heap = std::vector<Block>;

void merge_heaps(Heap& from, Heap& into) {
    if (from.size() > into.size()) {
        from.swap(into);
    }
    for (const Block& block : from) {
        into.push_back(block);
        std::push_heap(into.begin(), into.end());
    }
    from = Heap();
}

} // namespace

// A split that is worth less than the best block below it is kept for that block's sake, so they
// become one. Doing this bottom-up gives every price in one pass.
std::vector<double> breaking_prices(std::span<const PruningNode> nodes) {
    std::vector<double> prices(nodes.size());
    std::vector<Heap> below(nodes.size());
    for (std::size_t id = nodes.size(); id-- > 0;) {
        if (nodes[id].added_leaves == 0) {
            continue;
        }
        Heap& heap = below[id];
        Block own{nodes[id].saving, static_cast<double>(nodes[id].added_leaves)};
        for (; !heap.empty() && own < heap.front(); heap.pop_back()) {
            own = {own.saving + heap.front().saving, own.leaves + heap.front().leaves};
            std::pop_heap(heap.begin(), heap.end());
        }
        prices[id] = own.price();
        heap.push_back(own);
        std::push_heap(heap.begin(), heap.end());
        if (nodes[id].parent != no_node) {
            merge_heaps(heap, below[nodes[id].parent]);
        }
    }
    for (std::size_t id = 1; id < nodes.size(); ++id) {
        if (nodes[id].parent != no_node) {
            prices[id] = std::min(prices[id], prices[nodes[id].parent]);
        }
    }
    return prices;
}

std::vector<PruningStep> pruning_steps(std::span<const PruningNode> nodes,
                                       std::span<const double> prices) {
    std::vector<NodeId> splits;
    for (NodeId id = 0; id < nodes.size(); ++id) {
        if (nodes[id].added_leaves > 0) {
            splits.push_back(id);
        }
    }
    std::stable_sort(splits.begin(), splits.end(),
                     [&](NodeId a, NodeId b) { return prices[a] > prices[b]; });

    constexpr double tie = 1e-9;
    std::vector<PruningStep> steps;
    PruningStep kept{0, 1, 0};
    for (const NodeId split : splits) {
        if (steps.empty() || prices[split] < steps.back().price * (1 - tie)) {
            steps.push_back({prices[split], kept.leaves, kept.saving});
        }
        kept.leaves += nodes[split].added_leaves;
        kept.saving += nodes[split].saving;
    }
    steps.push_back(kept);
    std::reverse(steps.begin(), steps.end());
    return steps;
}

} // namespace dt
