#include "core/learn/tree_learner.hpp"

#include "core/learn/distillation.hpp"
#include "core/learn/grow_in_memory.hpp"
#include "core/learn/prune/auto_pruning.hpp"
#include "core/learn/prune/cost_complexity.hpp"
#include "core/learn/prune/error_pruning.hpp"
#include "core/learn/prune/subtree_raising.hpp"
#include "core/learn/rows/redistributor.hpp"

namespace dt {
namespace {

// Under max_leaves even a doomed split spends leaves.
GrownTree grow_for_pruning(TableSource& source, const Policy& policy, Workers& workers) {
    const Options& options = policy.options;
    if (!options.max_leaves && options.prune == Prune::Error && !options.subtree_raising &&
        policy.factors.empty()) {
        const ErrorEstimate estimate(options.prune_confidence);
        return grow_unpruned(source, policy, workers, ErrorForesight(policy, estimate));
    }
    if (!options.max_leaves && options.prune == Prune::Auto && !policy.is_regression() &&
        policy.schema.large) {
        return grow_unpruned(source, policy, workers, AutoForesight(policy));
    }
    return grow_unpruned(source, policy, workers);
}

void prune_by_counts(GrownTree& tree, const Policy& policy) {
    const Options& options = policy.options;
    if (options.prune == Prune::Error) {
        keep_only(tree, select_by_error(tree, policy, ErrorEstimate(options.prune_confidence)));
    } else if (options.prune == Prune::Auto && !policy.is_regression()) {
        keep_only(tree, select_for_auto(tree, policy));
    } else if (options.prune != Prune::None) {
        const PruningPath path(tree, policy);
        keep_only(tree, path.at(options.cp ? *options.cp : path.estimated()));
    }
}

// Adds the prunings that go back to the rows.
class TreeLearner {
public:
    TreeLearner(const Dataset& data, const Policy& policy, Workers& workers)
        : data_(data), policy_(policy), options_(policy.options), workers_(workers) {}

    GrownTree learn() {
        if (options_.prune == Prune::ReducedError) {
            return with_reduced_error();
        }
        GrownTree tree = grow_from_all();
        const Phase pruning(workers_.progress, "pruning");
        const bool is_small = !data_.schema.large;
        if (options_.prune == Prune::Error && options_.subtree_raising) {
            prune_with_raising(tree, data_, policy_, ErrorEstimate(options_.prune_confidence),
                               workers_);
        } else if (options_.prune == Prune::Auto && policy_.is_regression() && is_small) {
            return prune_or_distil(std::move(tree), data_, policy_, workers_);
        } else if (options_.prune == Prune::CostComplexity && !options_.cp && is_small &&
                   !tree.front().is_leaf()) {
            const PruningPath path(tree, policy_);
            keep_only(tree, path.at(cross_validated(path, pruning)));
        } else {
            prune_by_counts(tree, policy_);
        }
        if (options_.algorithm == Algorithm::Rules && data_.schema.large) {
            shrink_for_rules(tree);
        }
        return tree;
    }

private:
    GrownTree grow_from(const Buffer<Amount>& weights) {
        return grow_in_memory(data_, weights, policy_, workers_);
    }

    GrownTree grow_from_all() {
        MemorySource source(data_, all_cases(data_), policy_.statistic(), options_.missing,
                            workers_);
        return grow_for_pruning(source, policy_, workers_);
    }

    // Making rules takes time and memory in proportion to the leaves times the rows.
    void shrink_for_rules(GrownTree& tree) const {
        constexpr std::size_t most_leaves_by_rows = 1'000'000'000;
        const std::size_t leaves =
            std::max<std::size_t>(256, most_leaves_by_rows / data_.schema.rows);
        keep_only(tree, PruningPath(tree, policy_).within(leaves));
    }

    double cross_validated(const PruningPath& path, const Phase& pruning) {
        const Folds folds(data_, 10, options_.seed, workers_);
        Validation validation(path, data_);
        for (std::size_t fold = 0; fold < folds.count(); ++fold) {
            pruning.reach(static_cast<double>(fold), static_cast<double>(folds.count()));
            if (const Buffer<Folds::Part> held_out = folds.inside(fold); !held_out.empty()) {
                validation.add(grow_from(folds.outside(fold)), held_out, workers_);
            }
        }
        return validation.best().first;
    }

    // Grows on two thirds of the rows, prunes on the third, and then counts all rows into the
    // leaves.
    GrownTree with_reduced_error() {
        const Folds folds(data_, 3, options_.seed, workers_);
        const std::size_t last = folds.count() - 1;
        GrownTree tree = grow_from(folds.outside(last));
        const Phase pruning(workers_.progress, "pruning");
        const Buffer<double> savings =
            held_out_savings(tree, data_, folds.inside(last), Loss::Label, policy_, workers_);
        keep_only(tree,
                  best_subtree(tree, savings, 1e-12 * policy_.risk(tree.front().totals).errors));
        Redistributor(data_, policy_, workers_).refit(tree, all_cases(data_));
        return tree;
    }

    const Dataset& data_;
    const Policy& policy_;
    const Options& options_;
    Workers& workers_;
};

} // namespace

GrownTree learn_tree(const Dataset& data, const Policy& policy, Workers& workers) {
    return TreeLearner(data, policy, workers).learn();
}

GrownTree learn_tree(TableSource& source, const Policy& policy, Workers& workers) {
    GrownTree tree = grow_for_pruning(source, policy, workers);
    const Phase pruning(workers.progress, "pruning");
    prune_by_counts(tree, policy);
    return tree;
}

} // namespace dt
