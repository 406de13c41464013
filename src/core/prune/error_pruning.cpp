#include "core/prune/error_pruning.hpp"

namespace dt {
namespace {

// A split is compared with a leaf of the rows that it passes on, which under `drop` are fewer.
template <class Errors>
Buffer<double> savings(const GrownTree& tree, const Policy& policy, Errors errors) {
    Buffer<double> saved(tree.size(), 0);
    for (std::size_t id = 0; id < tree.size(); ++id) {
        const GrownNode& node = tree[id];
        NodeStats passed_on;
        for (const NodeId child : node.children) {
            saved[id] -= errors(policy.risk(tree[child].stats));
            passed_on.weight += tree[child].stats.weight;
            if (policy.options.missing == Missing::Drop) {
                passed_on.sums = add_histograms(passed_on.sums, tree[child].stats.sums);
            }
        }
        if (!node.is_leaf()) {
            saved[id] += errors(policy.risk(passed_on.sums.empty() ? node.stats : passed_on));
        }
    }
    return saved;
}

} // namespace

Buffer<double> saved_errors(const GrownTree& tree, const Policy& policy) {
    return savings(tree, policy, [](Policy::Risk risk) { return risk.errors; });
}

void collapse(GrownTree& tree, const Policy& policy) {
    constexpr double least_saving = 0.001;
    Buffer<double> saved = saved_errors(tree, policy);
    for (std::size_t id = tree.size(); id-- > 0;) {
        for (const NodeId child : tree[id].children) {
            saved[id] += saved[child];
        }
        if (saved[id] <= least_saving) {
            tree[id].prune();
        }
    }
}

Selection select_by_error(const GrownTree& tree, const Policy& policy,
                          const ErrorEstimate& estimate) {
    const auto expected = [&](Policy::Risk risk) { return estimate.of(risk); };
    return best_subtree(tree, savings(tree, policy, expected), ErrorEstimate::margin);
}

} // namespace dt
