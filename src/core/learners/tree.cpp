#include "core/learners/tree.hpp"

#include "core/base/limits.hpp"
#include "core/engine/memory/redistributor.hpp"
#include "core/learners/distillation.hpp"
#include "core/learners/estimates.hpp"
#include "core/learners/grow_in_memory.hpp"
#include "core/prune/auto_pruning.hpp"
#include "core/prune/cost_complexity.hpp"
#include "core/prune/error_pruning.hpp"
#include "core/prune/leaf_budget.hpp"
#include "core/prune/subtree_raising.hpp"

namespace dt {
namespace {

// No bound applies under max_leaves, where even a split that will be pruned uses up leaves.
GrownTree grow_for_pruning(Engine& engine, const Policy& policy, Workers& workers) {
    const Options& options = policy.options;
    if (!options.max_leaves && options.prune == Prune::Error && !options.subtree_raising &&
        policy.class_weights.empty()) {
        const ErrorEstimate estimate(options.prune_confidence);
        return grow_unpruned(engine, policy, workers, ErrorPruningBound(policy, estimate));
    }
    if (!options.max_leaves && options.prune == Prune::Auto && !policy.is_regression() &&
        policy.schema.large) {
        return grow_unpruned(engine, policy, workers, AutoPruningBound(policy));
    }
    return grow_unpruned(engine, policy, workers);
}

bool is_cross_validated(const Policy& policy) {
    const Prune prune = policy.options.prune;
    return (prune == Prune::CostComplexity || (prune == Prune::Auto && policy.has_rates())) &&
           !policy.options.cp && !policy.schema.large;
}

double cross_validated_cp(const PruningPath& path, const Dataset& data, const Policy& policy,
                          const Phase& pruning, Workers& workers) {
    const Folds folds(data, 10, policy.options.seed, workers);
    Validation validation(path, data);
    for (std::size_t fold = 0; fold < folds.count(); ++fold) {
        pruning.reach(static_cast<double>(fold), static_cast<double>(folds.count()));
        if (const Buffer<Folds::Part> held_out = folds.inside(fold); !held_out.empty()) {
            validation.add(grow_in_memory(data, folds.outside(fold), policy, workers), held_out,
                           workers);
        }
    }
    return validation.best().first;
}

// Grows on two thirds of the rows, prunes on the third, and then counts all rows into the leaves.
GrownTree with_reduced_error(const Dataset& data, const Policy& policy, Workers& workers) {
    const Folds folds(data, 3, policy.options.seed, workers);
    const std::size_t last = folds.count() - 1;
    GrownTree tree = grow_in_memory(data, folds.outside(last), policy, workers);
    const Phase pruning(workers.progress, "pruning");
    const Buffer<double> savings =
        held_out_savings(tree, data, folds.inside(last), Loss::Label, policy, workers);
    keep_only(tree, best_subtree(tree, savings, 1e-12 * policy.risk(tree.front().stats).errors));
    Redistributor(data, policy, workers).refit(tree, all_cases(data));
    return tree;
}

GrownTree pruned_tree(Engine& engine, const Policy& policy, Workers& workers) {
    const Options& options = policy.options;
    const Dataset* data = engine.dataset();
    const bool is_small = !policy.schema.large;
    if (options.prune == Prune::ReducedError) {
        return with_reduced_error(*data, policy, workers);
    }
    GrownTree tree = grow_for_pruning(engine, policy, workers);
    const Phase pruning(workers.progress, "pruning");
    if (options.prune == Prune::Error && options.subtree_raising) {
        prune_with_raising(tree, *data, policy, ErrorEstimate(options.prune_confidence), workers);
    } else if (options.prune == Prune::Error) {
        keep_only(tree, select_by_error(tree, policy, ErrorEstimate(options.prune_confidence)));
    } else if (options.prune == Prune::Auto && !policy.is_regression()) {
        keep_only(tree, select_for_auto(tree, policy));
    } else if (options.prune == Prune::Auto && is_small && !policy.has_rates()) {
        return prune_or_distil(std::move(tree), *data, policy, workers);
    } else if (options.prune == Prune::Auto && !is_small) {
        // Under one cp, a doubtful split among a few extreme values would bar all smaller ones.
        keep_only(tree, best_subtree(tree, PruningPath(tree, policy).expected_savings(), 0));
    } else if (is_cross_validated(policy) && !tree.front().is_leaf()) {
        const PruningPath path(tree, policy);
        keep_only(tree, path.at(cross_validated_cp(path, *data, policy, pruning, workers)));
    } else if (options.prune != Prune::None) {
        const PruningPath path(tree, policy);
        keep_only(tree, path.at(options.cp ? *options.cp : path.estimated()));
    }
    if (options.algorithm == Algorithm::Rules && !is_small) {
        // Making rules takes time and memory in proportion to the leaves times the rows.
        constexpr std::size_t most_leaves_by_rows = 1'000'000'000;
        keep_only(tree, PruningPath(tree, policy)
                            .within(std::max<std::size_t>(256, most_leaves_by_rows /
                                                                   policy.schema.rows)));
    }
    return tree;
}

std::size_t depth_of(const GrownTree& tree) {
    Buffer<std::uint32_t> depths(tree.size(), 0);
    for (const NodeId node : reachable_nodes(tree)) {
        for (const NodeId child : tree[node].children) {
            depths[child] = depths[node] + 1;
        }
    }
    return std::ranges::max(depths);
}

// Where each split peels off a few rows, growing takes the square of the rows, and cross-validation
// does it eleven times to find that none was any good. So the trees get all their depth only if
// pruning keeps much of a smaller one.
GrownTree cross_validated_tree(Engine& engine, const Policy& policy, Workers& workers) {
    constexpr std::size_t trial_depth = 256;
    if (policy.options.max_depth > trial_depth) {
        Options shallow = policy.options;
        shallow.max_depth = trial_depth;
        GrownTree tree =
            pruned_tree(engine, Policy(shallow, policy.schema, engine.class_stats()), workers);
        if (depth_of(tree) <= trial_depth / 2) {
            return tree;
        }
    }
    return pruned_tree(engine, policy, workers);
}

// Best-first growth would spend the leaves before it saw what lies below. So a larger tree is cut
// back. CHAID also tries fewer branches, since one wide split can use up all the leaves.
GrownTree best_small_tree(Engine& engine, const Policy& policy, Workers& workers) {
    constexpr std::size_t leaves_per_leaf = 8;
    constexpr std::size_t fewest_grown = 256;
    const std::size_t leaves = policy.options.max_leaves.value();
    Options roomy = policy.options;
    roomy.max_leaves =
        std::clamp(leaves_per_leaf * leaves, fewest_grown, std::max(leaves, limits::nodes / 4));
    Policy larger(roomy, policy.schema, engine.class_stats());
    GrownTree best;
    double most_saved = -1;
    for (const std::size_t branches : {SIZE_MAX, 4UL, 3UL, 2UL}) {
        larger.most_branches = branches;
        GrownTree tree = pruned_tree(engine, larger, workers);
        if (branches == SIZE_MAX && std::ranges::count_if(reachable_nodes(tree), [&](NodeId id) {
                                        return tree[id].is_leaf();
                                    }) <= static_cast<std::ptrdiff_t>(leaves)) {
            return tree;
        }
        if (const double saved = keep_best_leaves(tree, leaves, policy, workers);
            saved > most_saved) {
            most_saved = saved;
            best = std::move(tree);
        }
        if (!policy.tests_significance) {
            break;
        }
    }
    return best;
}

} // namespace

GrownTree learn_tree(Engine& engine, const Policy& policy, Workers& workers) {
    const bool is_auto = policy.options.algorithm == Algorithm::Auto;
    GrownTree tree = policy.options.max_leaves > 1 && (is_auto || policy.tests_significance)
                         ? best_small_tree(engine, policy, workers)
                     : is_cross_validated(policy) ? cross_validated_tree(engine, policy, workers)
                                                  : pruned_tree(engine, policy, workers);
    if (is_auto && policy.is_classification()) {
        estimate_probabilities(tree, policy);
    }
    // The stored tree is one allocation, which cannot reuse the many small ones that growing freed.
    if (tree.size() > limits::nodes / 8) {
        memory::return_to_system();
    }
    return tree;
}

} // namespace dt
