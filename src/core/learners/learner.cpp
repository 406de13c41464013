#include "core/learners/learner.hpp"

#include "core/base/limits.hpp"
#include "core/engine/memory/memory_engine.hpp"
#include "core/grow/stored_tree.hpp"
#include "core/learners/boosting_runs.hpp"
#include "core/learners/ensemble.hpp"
#include "core/learners/estimates.hpp"
#include "core/learners/heavy_tails.hpp"
#include "core/learners/interval.hpp"
#include "core/learners/rules/rule_learner.hpp"
#include "core/learners/single_leaf.hpp"
#include "core/learners/tree.hpp"
#include "core/model/monotone_tree.hpp"
#include "core/options/decision_options.hpp"
#include "core/options/first_splits.hpp"

namespace dt {
namespace {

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
    model.drops = options.missing == Missing::Drop;
    model.unseen = options.unseen;
    model.target.positive = positive_class(options, schema.target);
    return model;
}

void check_events(const Schema& schema) {
    if (schema.target.loss.is_deviance() && schema.numbers.centre < 1 / limits::target_size) {
        throw Error(Fault::NoData,
                    concat("target ", in_quotes(schema.target.name),
                           " is 0 in every row that is trained on, so it has no rate to learn"),
                    "Use rows with more events. If they are very few, one fold can hold them all.");
    }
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

Tree store_and_advise(GrownTree grown, const Policy& policy, const Workers& workers,
                      std::vector<Notice>& notices) {
    if (grown.size() > limits::nodes / 8 && !grown.front().is_leaf()) {
        return move_to_stored_tree(std::move(grown), policy.schema, workers);
    }
    Tree tree = stored_tree(grown, policy.schema, workers);
    if (tree.nodes.size() == 1) {
        notices.push_back(explain_single_leaf(grown, policy));
        notices.back().message.insert(0, "the tree is a single leaf: ");
    }
    return tree;
}

void advise_on_few_rows(const Options& options, const Schema& schema,
                        std::vector<Notice>& notices) {
    if (options.guards_tails && options.algorithm >= Algorithm::Boosting &&
        schema.rows < fewest_rows_to_hold_out) {
        notices.push_back(
            {concat("boosting cannot choose its rounds from under ", fewest_rows_to_hold_out,
                    " rows, so it may be too sure of itself"),
             "Check it with cross_validate, or use algorithm forest or auto."});
    }
}

void advise_on_wild_value(const Schema& schema, std::vector<Notice>& notices) {
    const double mean_weight = schema.real_weight() / static_cast<double>(schema.rows);
    if (schema.rows >= fewest_rows_to_hold_out &&
        mean_weight * schema.numbers.farthest_share > 0.5) {
        notices.push_back({concat("the value ", schema.numbers.farthest, " of target ",
                                  in_quotes(schema.target.name),
                                  " makes up most of its variance, and will distort the model"),
                           "If it is a mistake, correct or filter that row. Otherwise cap the "
                           "target in a query."});
    }
}

// One tree on a large table does without them, since its engine may never see the rows.
Options with_design_effects(Options options, Engine& engine) {
    if (engine.schema().has_groups() &&
        (!engine.schema().large || is_ensemble(options.algorithm))) {
        options.design_effects = engine.blocks()->design_effects();
        for (Options& recipe : options.recipes) {
            recipe.design_effects = options.design_effects;
        }
    }
    return options;
}

} // namespace

Model learn(Engine& given, const Options& chosen, Workers& workers, std::vector<Notice>& notices,
            std::optional<ScoreSums>* scored) {
    const Options options = with_design_effects(chosen, given);
    const std::optional<Dataset> pooled =
        options.guards_tails && given.schema().target.task == Task::Regression &&
                !given.schema().large
            ? with_pooled_tails(*given.dataset(), options.seed, workers, notices)
            : std::nullopt;
    check_events(given.schema());
    if (!pooled && given.schema().target.loss.is_squared()) {
        advise_on_wild_value(given.schema(), notices);
    }
    advise_on_few_rows(options, given.schema(), notices);
    std::optional<MemoryEngine> of_pooled;
    Engine& engine = pooled ? of_pooled.emplace(*pooled) : given;

    const Policy policy(options, engine.schema(), engine.class_stats());
    Model model = model_without_trees(policy);
    ScoreSums sums;
    if (options.algorithm == Algorithm::Forest) {
        sums = learn_forest(model, engine, policy, workers);
    } else if (options.algorithm == Algorithm::Best) {
        sums = learn_best(model, engine, options, workers);
    } else if (options.runs > 0) {
        engine.draw_rows(options.seed, workers);
        sums = average_runs(model, boost_runs(model, engine, options, workers), engine, options,
                            workers);
    } else if (options.algorithm == Algorithm::Boosting) {
        const std::optional<ScoreSums> found = learn_boosted(model, engine, policy, workers);
        // Not every engine scores the held-out rows, and the model must not depend on the engine.
        sums = found && options.early_stopping == 0 ? *found : ScoreSums();
    } else {
        GrownTree grown = learn_tree(engine, policy, workers);
        if (pooled) {
            count_errors_on(*given.dataset(), grown, policy, workers);
        }
        Tree tree = store_and_advise(std::move(grown), policy, workers, notices);
        if (options.algorithm == Algorithm::Rules) {
            const Phase simplifying(workers.progress, "simplifying");
            model.rules = learn_rules(model, tree, *engine.dataset(), policy, workers);
            if (model.rules.size() == 1 && tree.nodes.size() > 1) {
                notices.push_back({"no rule was worth its length, so only the default is left",
                                   "Train on more rows, or use algorithm c4.5 to see the splits."});
            }
            return model;
        }
        model.trees.push_back(std::move(tree));
        if (!options.monotone.empty()) {
            make_monotone(model, policy.directions);
            drop_level_splits(model, options.first_splits.size());
        }
    }
    if (options.interval > 0) {
        model.interval = learn_interval(model, *given.dataset(), chosen, workers, notices);
    }
    if (scored != nullptr && sums.weight > 0) {
        *scored = std::move(sums);
    }
    advise_on_first_splits(model, options, notices);
    advise_on_shape(model, notices);
    return model;
}

} // namespace dt
