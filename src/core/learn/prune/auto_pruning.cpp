#include "core/learn/prune/auto_pruning.hpp"

#include "core/learn/prune/error_pruning.hpp"

namespace dt {
namespace {

constexpr double confidence = 0.15;
constexpr double errors_per_leaf = 4;
constexpr double bits_per_leaf = 0.05;
constexpr double rounding_error = 1e-9;

double added_leaves(const GrownNode& node) {
    return static_cast<double>(node.children.size()) - 1;
}

// Error-based pruning, then a price per leaf. The price grows with the errors that remain, and
// with their share of those at the root: where most is noise, a small saving is most likely luck.
Selection for_labels(const GrownTree& tree, const Policy& policy) {
    const Selection survivors = select_by_error(tree, policy, ErrorEstimate(confidence));
    Buffer<double> worth = saved_errors(tree, policy);
    const double at_root = policy.risk(tree.front().totals).errors;
    double errors = at_root;
    for (std::size_t id = 0; id < tree.size(); ++id) {
        errors -= survivors[id] ? worth[id] : 0;
    }
    const double price =
        errors > 0 ? errors_per_leaf * std::pow(errors, 0.25) * errors / at_root : 0;
    for (std::size_t id = 0; id < tree.size(); ++id) {
        worth[id] = survivors[id] ? worth[id] - price * added_leaves(tree[id]) : -HUGE_VAL;
    }
    return best_subtree(tree, worth, rounding_error);
}

// Minimum description length: a split must save more bits in telling the rows' classes than it
// takes to name its test and its new leaf's shares, and a little more on a large table.
Selection for_probabilities(const GrownTree& tree, const Policy& policy) {
    const Schema& schema = policy.schema;
    Scorer scorer(Impurity::Entropy, schema.weights, schema.target.classes.size(), policy.factors);
    const auto bits = [&](const Totals& totals) {
        return scorer.cost(scorer.prepare(totals.sums, totals.sums).sums);
    };
    const double price = std::log2(static_cast<double>(schema.domains.size()) + 1) +
                         bits_per_leaf * std::sqrt(bits(tree.front().totals));
    Buffer<double> worth(tree.size(), 0);
    for (std::size_t id = 0; id < tree.size(); ++id) {
        const GrownNode& node = tree[id];
        if (node.is_leaf()) {
            continue;
        }
        const double weight = policy.risk(node.totals).weight;
        const double for_test = (node.gain - node.merit) * weight;
        const double for_shares =
            static_cast<double>(node.totals.sums.size() - 1) * std::log2(std::max(weight, 1.0)) / 2;
        Sums passed_on;
        for (const NodeId child : node.children) {
            passed_on = add_tables(passed_on, tree[child].totals.sums);
            worth[id] -= bits(tree[child].totals);
        }
        worth[id] += bits({passed_on}) - for_test - (price + for_shares) * added_leaves(node);
    }
    return best_subtree(tree, worth, rounding_error);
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
