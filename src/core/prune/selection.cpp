#include "core/prune/selection.hpp"

#include <limits>

namespace dt {

Selection best_subtree(const GrownTree& tree, std::span<const double> worth, double margin) {
    Buffer<double> subtree(tree.size(), 0);
    for (std::size_t id = tree.size(); id-- > 0;) {
        double sum = tree[id].is_leaf() ? 0 : worth[id];
        for (const NodeId child : tree[id].children) {
            sum += subtree[child];
        }
        subtree[id] = sum > margin ? sum : 0;
        if (tree[id].is_forced) { // It stays anyway, so what lies below is judged on its own.
            subtree[id] = std::max(sum, std::numeric_limits<double>::min());
        }
    }
    Selection kept(tree.size());
    kept[0] = subtree[0] > 0;
    for (std::size_t id = 0; id < tree.size(); ++id) {
        for (const NodeId child : tree[id].children) {
            kept[child] = kept[id] && subtree[child] > 0;
        }
    }
    return kept;
}

void keep_only(GrownTree& tree, const Selection& kept) {
    for (std::size_t id = 0; id < tree.size(); ++id) {
        if (!kept[id]) {
            tree[id].prune();
        }
    }
}

} // namespace dt
