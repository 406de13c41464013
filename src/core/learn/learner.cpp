#include "core/learn/learner.hpp"

#include <numeric>

#include "core/base/limits.hpp"
#include "core/learn/class_totals.hpp"
#include "core/learn/ensemble/ensembles.hpp"
#include "core/learn/rules/rule_learner.hpp"
#include "core/learn/single_leaf.hpp"
#include "core/learn/stored_tree.hpp"
#include "core/learn/tree_learner.hpp"

namespace dt {
namespace {

Totals root_totals(const Dataset& data) {
    Buffer<Row> labelled(data.labels.size());
    std::iota(labelled.begin(), labelled.end(), 0);
    return class_totals(data, labelled);
}

} // namespace

Model model_without_trees(const Policy& policy) {
    const Schema& schema = policy.schema;
    const Options& options = policy.options;
    Model model;
    model.decision = policy.decision;
    model.impurity = policy.impurity;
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

void advise_on_shape(const Model& model, std::vector<Notice>& notices) {
    if (model.is_ensemble() && model.depth() == 0) {
        notices.push_back({"no tree has a split, so every row gets the same prediction",
                           "Lower min_leaf or min_gain, or see what rank_features finds."});
    }
    if (!model.is_ensemble() && model.depth() == limits::depth) {
        notices.push_back({concat("the tree stopped at the limit of depth, ", limits::depth),
                           "Its tests peel off few rows each; raise min_leaf or set max_depth."});
    }
}

Tree store_and_advise(const GrownTree& grown, const Policy& policy, const Workers& workers,
                      std::vector<Notice>& notices) {
    Tree tree = stored_tree(grown, policy.schema, workers);
    if (tree.nodes.size() == 1) {
        notices.push_back(explain_single_leaf(grown, policy));
    }
    return tree;
}

Model learn(const Dataset& data, const Options& options, Workers& workers,
            std::vector<Notice>& notices) {
    const Policy policy(options, data.schema, root_totals(data));
    Model model = model_without_trees(policy);
    if (options.algorithm == Algorithm::Forest) {
        grow_forest(model, data, policy, workers);
    } else if (options.algorithm == Algorithm::Boosting) {
        grow_boosted(model, data, policy, workers);
    } else {
        Tree tree = store_and_advise(learn_tree(data, policy, workers), policy, workers, notices);
        if (options.algorithm == Algorithm::Rules) {
            const Phase simplifying(workers.progress, "simplifying");
            model.rules = learn_rules(model, tree, data, policy, workers);
            if (model.rules.size() == 1 && tree.nodes.size() > 1) {
                notices.push_back({"no rule was worth its length, so only the default is left",
                                   "Train on more rows, or use algorithm c4.5 to see the splits."});
            }
            return model;
        }
        model.trees.push_back(std::move(tree));
    }
    advise_on_shape(model, notices);
    return model;
}

} // namespace dt
