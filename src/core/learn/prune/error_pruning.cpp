#include "core/learn/prune/error_pruning.hpp"

namespace dt {

void collapse(GrownTree& tree, FixedPoint unit) {
    constexpr double least_saving = 0.001;
    Buffer<Amount> errors(tree.size(), 0);
    for (std::size_t id = tree.size(); id-- > 0;) {
        GrownNode& node = tree[id];
        errors[id] = node.is_leaf() ? node.totals.minority() : 0;
        for (const NodeId child : node.children) {
            errors[id] += errors[child];
        }
        if (unit.real(node.totals.minority() - errors[id]) <= least_saving) {
            node.children.clear();
        }
    }
}

void prune_by_error(GrownTree& tree, const ErrorEstimate& estimate) {
    Buffer<double> expected(tree.size());
    for (std::size_t id = tree.size(); id-- > 0;) {
        GrownNode& node = tree[id];
        const double as_leaf = estimate.of_leaf(node.totals);
        double as_subtree = 0;
        for (const NodeId child : node.children) {
            as_subtree += expected[child];
        }
        if (ErrorEstimate::is_no_worse(as_leaf, as_subtree)) {
            node.children.clear();
        }
        expected[id] = node.is_leaf() ? as_leaf : as_subtree;
    }
}

} // namespace dt
