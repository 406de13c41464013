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

void pour(Heap& from, Heap& into) {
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
std::vector<double> breaking_prices(std::span<const Link> links) {
    std::vector<double> prices(links.size());
    std::vector<Heap> below(links.size());
    for (std::size_t id = links.size(); id-- > 0;) {
        if (links[id].added_leaves == 0) {
            continue;
        }
        Heap& heap = below[id];
        Block own{links[id].saving, static_cast<double>(links[id].added_leaves)};
        for (; !heap.empty() && own < heap.front(); heap.pop_back()) {
            own = {own.saving + heap.front().saving, own.leaves + heap.front().leaves};
            std::pop_heap(heap.begin(), heap.end());
        }
        prices[id] = own.price();
        heap.push_back(own);
        std::push_heap(heap.begin(), heap.end());
        if (links[id].parent != no_node) {
            pour(heap, below[links[id].parent]);
        }
    }
    for (std::size_t id = 1; id < links.size(); ++id) {
        if (links[id].parent != no_node) {
            prices[id] = std::min(prices[id], prices[links[id].parent]);
        }
    }
    return prices;
}

std::vector<PruningStep> pruning_steps(std::span<const Link> links,
                                       std::span<const double> prices) {
    std::vector<NodeId> splits;
    for (NodeId id = 0; id < links.size(); ++id) {
        if (links[id].added_leaves > 0) {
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
        kept.leaves += links[split].added_leaves;
        kept.saving += links[split].saving;
    }
    steps.push_back(kept);
    std::reverse(steps.begin(), steps.end());
    return steps;
}

} // namespace dt
