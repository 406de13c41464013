#include "core/learn/learner.hpp"

#include "core/base/limits.hpp"
#include "core/learn/grow/grower.hpp"
#include "core/learn/prune/error_pruning.hpp"
#include "core/learn/prune/subtree_raising.hpp"
#include "core/learn/rows/memory_source.hpp"
#include "core/learn/single_leaf.hpp"
#include "core/learn/stored_tree.hpp"

namespace dt {
namespace {

GrownTree grow_in_memory(const Dataset& data, const Policy& policy, Workers& workers) {
    MemorySource source(data, all_cases(data), workers);
    return grow(source, policy, workers);
}

void prune(GrownTree& tree, const Dataset& data, const Policy& policy, Workers& workers) {
    const Options& options = policy.options;
    if (policy.follows_j48) {
        collapse(tree, data.schema.weights);
    }
    if (options.prune == Prune::Error) {
        const ErrorEstimate estimate(options.prune_confidence, data.schema.weights);
        if (options.subtree_raising) {
            prune_with_raising(tree, data, all_cases(data), policy, estimate, workers);
        } else {
            prune_by_error(tree, estimate);
        }
    }
}

Model model_without_trees(const Schema& schema, const Options& options) {
    Model model;
    model.algorithm = algorithm_name(options.algorithm);
    model.target = schema.target;
    model.weight_column = schema.weight_column;
    for (const Domain& domain : schema.domains) {
        model.features.push_back(domain.feature);
    }
    model.options = options.json;
    model.blends = options.missing == Missing::Fractional;
    model.refuses_unseen = options.refuses_unseen;
    return model;
}

} // namespace

Model learn(const Dataset& data, const Options& options, Workers& workers,
            std::vector<Notice>& notices) {
    const Policy policy(options, data.schema);
    GrownTree grown = grow_in_memory(data, policy, workers);
    prune(grown, data, policy, workers);

    Model model = model_without_trees(data.schema, options);
    const Tree& tree = model.trees.emplace_back(stored_tree(grown, data.schema));
    if (tree.nodes.size() == 1) {
        notices.push_back(explain_single_leaf(grown, policy));
    } else if (tree.depth() == limits::depth) {
        notices.push_back({concat("the tree stopped at the limit of depth, ", limits::depth),
                           "Its tests peel off few rows each; raise min_leaf or set max_depth."});
    }
    return model;
}

} // namespace dt
