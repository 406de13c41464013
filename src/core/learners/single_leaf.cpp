#include "core/learners/single_leaf.hpp"

namespace dt {
namespace {

std::string heavy_tail_hint(const Options& options) {
    return concat("The target has a heavy tail, whose few extreme values drown the rest. ",
                  options.algorithm == Algorithm::Auto ? "Use boosting" : "Use auto or boosting",
                  ", or cap the target with least() in a query.");
}

std::string pruning_hint(const Policy& policy) {
    const Options& options = policy.options;
    if (policy.schema.numbers.has_heavy_tail) {
        return heavy_tail_hint(options);
    }
    const bool can_balance = !policy.is_regression() && policy.class_weights.empty();
    return concat(options.cp ? "Lower cp" : "Look for better features",
                  options.algorithm == Algorithm::Rules
                      ? "."
                      : R"(, or see the splits with "prune": "none".)",
                  can_balance ? R"( If a class is rare, try "class_weight": "balanced".)" : "");
}

} // namespace

Notice explain_single_leaf(const GrownTree& tree, const Policy& policy) {
    const Options& options = policy.options;
    const Schema& schema = policy.schema;
    const NodeStats& root = tree.front().stats;
    if (tree.size() > 1) {
        return {"no split was expected to save errors, so all were pruned", pruning_hint(policy)};
    }
    if (policy.is_regression() && root.is_constant) {
        return {concat("every row's target is ", root.mean), "Train on rows whose targets differ."};
    }
    if (schema.target.classes.size() == 1) {
        return {concat("every row has the class ", in_quotes(schema.target.classes.front())),
                "Train on rows of at least two classes."};
    }
    if (schema.domains.empty()) {
        return {"no column is left to split on", "Add features to the source, or exclude fewer."};
    }
    if (std::ranges::all_of(schema.domains, [](const Domain& d) { return d.levels <= 1; })) {
        return {"every feature is constant or NULL", "Add features that vary between the rows."};
    }
    if (options.max_depth == 0 || options.max_leaves == 1) {
        return {concat(options.max_depth == 0 ? "max_depth" : "max_leaves", " allows no split"),
                "Raise it."};
    }
    if (root.weight < std::max(policy.min_split, 2 * policy.min_leaf)) {
        return {concat("its rows weigh ", schema.weights.real(root.weight), ", and a split needs ",
                       std::max(options.min_split, 2 * options.min_leaf)),
                "Train on more rows, or lower min_leaf and min_split."};
    }
    if (tree.front().split.branches > 0) {
        return {concat("its best split has ", tree.front().split.branches,
                       " branches, more than max_leaves"),
                "Raise max_leaves."};
    }
    if (policy.tests_significance) {
        return {"no split within the growth limits is significant",
                "Lower min_leaf or min_gain, or raise alpha_split."};
    }
    return {"no split within the growth limits gains enough",
            schema.numbers.has_heavy_tail && policy.charges_for_splits
                ? heavy_tail_hint(options)
                : concat("Loosen min_leaf or min_gain, or see what rank_features finds.",
                         policy.takes_zero_gain || policy.looks_ahead
                             ? ""
                             : " If columns matter only together, try algorithm cart.")};
}

} // namespace dt
