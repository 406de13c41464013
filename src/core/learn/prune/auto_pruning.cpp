#include "core/learn/prune/auto_pruning.hpp"

#include "core/learn/prune/error_pruning.hpp"

namespace dt {
namespace {

double added_leaves(const GrownNode& node) {
    return static_cast<double>(node.children.size()) - 1;
}

// Error-based pruning, then a price per leaf. The errors of a tree vary by their square root
// between samples, so the more there are, the more a leaf must save to matter.
Selection for_labels(const GrownTree& tree, const Policy& policy) {
    const ErrorEstimate estimate(0.25);
    const Selection survivors = select_by_error(tree, policy, estimate);
    Buffer<double> worth = saved_errors(tree, policy);
    double errors = policy.risk(tree.front().totals).errors;
    for (std::size_t id = 0; id < tree.size(); ++id) {
        errors -= survivors[id] ? worth[id] : 0;
    }

    const double price = 0.05 * std::sqrt(std::max(errors, 0.0));
    for (std::size_t id = 0; id < tree.size(); ++id) {
        worth[id] = survivors[id] ? worth[id] - price * added_leaves(tree[id]) : -HUGE_VAL;
    }
    return best_subtree(tree, worth, 1e-9);
}

// The same for the bits that it takes to tell the rows' classes.
Selection for_probabilities(const GrownTree& tree, const Policy& policy) {
    Scorer scorer(Impurity::Entropy, policy.schema.weights, policy.schema.target.classes.size(),
                  policy.factors);
    const auto bits = [&](const Totals& totals) {
        return scorer.cost(scorer.prepare(totals.sums, totals.sums).sums);
    };
    const double naming = std::log2(static_cast<double>(policy.schema.domains.size()) + 1);
    const double price = 2 + naming + 0.05 * std::sqrt(bits(tree.front().totals));
    Buffer<double> worth(tree.size(), 0);
    for (std::size_t id = 0; id < tree.size(); ++id) {
        const GrownNode& node = tree[id];
        if (node.is_leaf()) {
            continue;
        }
        const double weight = policy.risk(node.totals).weight;
        const double shares = 0.5 * static_cast<double>(node.totals.sums.size() - 1) *
                              std::log2(std::max(weight, 1.0));
        worth[id] = bits(node.totals) - (node.gain - node.merit) * weight -
                    (price + shares) * added_leaves(node);
        for (const NodeId child : node.children) {
            worth[id] -= bits(tree[child].totals);
        }
    }
    return best_subtree(tree, worth, 1e-9);
}

} // namespace

Selection select_for_auto(const GrownTree& tree, const Policy& policy) {
    Selection kept = for_labels(tree, policy);
    const Selection sharpening = for_probabilities(tree, policy);
    for (std::size_t id = 0; id < tree.size(); ++id) {
        kept[id] = kept[id] || sharpening[id];
    }
    return kept;
}

} // namespace dt
