#include "core/prune/auto_pruning.hpp"

#include "core/prune/error_pruning.hpp"

namespace dt {
namespace {

constexpr double confidence = 0.15;
constexpr double errors_per_leaf = 4;
constexpr double bits_per_leaf = 0.05;
constexpr double rounding_error = 1e-9;

double added_leaves(const GrownNode& node) {
    return static_cast<double>(node.children.size()) - 1;
}

Selection survivors_of(const GrownTree& tree, const Policy& policy) {
    return select_by_error(tree, policy, ErrorEstimate(confidence));
}

// A leaf's price grows with the errors that remain, and with their share of those at the root:
// where most is noise, a small saving is most likely luck.
double price_in_errors(const GrownTree& tree, const Policy& policy, const Selection& survivors) {
    const Buffer<double> saved = saved_errors(tree, policy);
    const double at_root = policy.risk(tree.front().stats).errors;
    double errors = at_root;
    for (std::size_t id = 0; id < tree.size(); ++id) {
        errors -= survivors[id] ? saved[id] : 0;
    }
    return errors > 0 ? errors_per_leaf * std::pow(errors, 0.25) * errors / at_root : 0;
}

Scorer entropy_scorer(const Policy& policy) {
    return {Impurity::Entropy, policy.schema.weights, policy.schema.target.classes.size(),
            policy.class_weights};
}

double bits_in(const NodeStats& stats, Scorer& scorer) {
    return scorer.cost(scorer.prepare(stats.sums, stats.sums).sums);
}

double price_in_bits(const GrownTree& tree, const Policy& policy, Scorer& scorer) {
    return std::log2(static_cast<double>(policy.schema.domains.size()) + 1) +
           bits_per_leaf * std::sqrt(bits_in(tree.front().stats, scorer));
}

// A split must survive error-based pruning, and then pay a price for each leaf that it adds.
Selection for_labels(const GrownTree& tree, const Policy& policy) {
    const Selection survivors = survivors_of(tree, policy);
    const double price = price_in_errors(tree, policy, survivors);
    Buffer<double> worth = saved_errors(tree, policy);
    for (std::size_t id = 0; id < tree.size(); ++id) {
        worth[id] = survivors[id] ? worth[id] - price * policy.risk(tree[id].stats).per_row *
                                                    added_leaves(tree[id])
                                  : -HUGE_VAL;
    }
    return best_subtree(tree, worth, rounding_error);
}

// Minimum description length: a split must save more bits in telling the rows' classes than it
// takes to name the split, and a little more on a large table. Its leaves' shares cost nothing,
// since they are shrunk.
Selection for_probabilities(const GrownTree& tree, const Policy& policy) {
    Scorer scorer = entropy_scorer(policy);
    const double price = price_in_bits(tree, policy, scorer);
    Buffer<double> worth(tree.size(), 0);
    for (std::size_t id = 0; id < tree.size(); ++id) {
        const GrownNode& node = tree[id];
        if (node.is_leaf()) {
            continue;
        }
        const auto [weight, errors, per_row] = policy.risk(node.stats);
        const double for_split = (node.gain - node.merit) * weight;
        Sums passed_on;
        for (const NodeId child : node.children) {
            passed_on = add_histograms(passed_on, tree[child].stats.sums);
            worth[id] -= bits_in(tree[child].stats, scorer);
        }
        worth[id] +=
            bits_in({passed_on}, scorer) - per_row * (for_split + price * added_leaves(node));
    }
    return best_subtree(tree, worth, rounding_error);
}

} // namespace

Selection select_for_auto(const GrownTree& tree, const Policy& policy) {
    Selection kept = for_labels(tree, policy);
    const Selection sharpening = for_probabilities(tree, policy);
    std::transform(kept.begin(), kept.end(), sharpening.begin(), kept.begin(), std::logical_or());
    return kept;
}

AutoPruningBound::AutoPruningBound(const Policy& policy)
    : policy_(policy), scorer_(entropy_scorer(policy)) {}

bool AutoPruningBound::is_promising(const NodeStats& node) {
    return policy_.risk(node).errors > price_in_errors_ || bits_in(node, scorer_) > price_in_bits_;
}

void AutoPruningBound::review(const GrownTree& tree) {
    price_in_errors_ = price_in_errors(tree, policy_, survivors_of(tree, policy_));
    price_in_bits_ = price_in_bits(tree, policy_, scorer_);
}

} // namespace dt
