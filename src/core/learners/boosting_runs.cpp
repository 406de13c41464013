#include "core/learners/boosting_runs.hpp"

#include "core/base/text.hpp"
#include "core/engine/hold_out.hpp"
#include "core/learners/ensemble.hpp"
#include "core/learners/size_guard.hpp"
#include "core/objective/portable_math.hpp"

namespace dt {

std::vector<Run> boost_runs(const Model& model, Engine& engine, const Options& options,
                            Workers& workers) {
    std::vector<Run> runs(std::max<std::size_t>(1, options.runs), {model});
    const NodeStats classes = engine.class_stats();
    const auto boost = [&](std::size_t run, Workers& own) {
        // Class weights and costs only move the decision, so the probabilities keep the true rates.
        Options plain = options;
        plain.run = run;
        plain.balances_classes = false;
        plain.class_weights.clear();
        plain.costs.clear();
        runs[run].held_out =
            learn_boosted(runs[run].model, engine, Policy(plain, engine.schema(), classes), own);
        if (options.runs > 0 && engine.schema().has_times()) {
            plain.early_stopping = 0;
            plain.trees = runs[run].model.trees.size() / runs[run].model.base.size();
            learn_boosted(runs[run].refitted.emplace(model), engine,
                          Policy(plain, engine.schema(), classes), own);
        }
    };
    const std::size_t concurrent =
        engine.dataset() == nullptr ? 0 : runs.size() - runs.size() % workers.size();
    const bool is_small = !engine.schema().large && runs.size() > 1;
    const std::size_t alone = is_small ? runs.size() : concurrent;
    if (alone > 0) {
        const Phase growing(workers.progress, "growing");
        workers.run(alone, [&](std::size_t run, std::size_t) {
            growing.reach(static_cast<double>(run), static_cast<double>(runs.size()));
            Workers own(1, workers);
            boost(run, own);
        });
    }
    for (std::size_t run = alone; run < runs.size(); ++run) {
        boost(run, workers);
    }
    return runs;
}

void add_share(Model& sum, Model run, double share) {
    sum.aggregation = run.aggregation;
    sum.link = run.link;
    sum.target.loss = run.target.loss;
    sum.has_errors = run.has_errors;
    sum.base.resize(run.base.size());
    for (std::size_t margin = 0; margin < run.base.size(); ++margin) {
        sum.base[margin] += share * run.base[margin];
    }
    for (Tree& tree : run.trees) {
        for (Node& node : tree.nodes) {
            node.value = share == 1 ? node.value : to_digits(share * node.value, leaf_digits);
            node.gain *= share;
        }
        sum.trees.push_back(std::move(tree));
    }
}

ScoreSums average_runs(Model& model, std::vector<Run> runs, Engine& engine, const Options& options,
                       Workers& workers) {
    ScoreSums held_out;
    const Model without_trees = model;

    for (std::size_t run = 0; run < runs.size(); ++run) {
        const auto left_out = [&](const Dataset& data, const RowDraws& draws) -> LeftOut {
            return [sides = hold_out(data, draws, options.validation_fraction, run)](
                       Row row, std::uint32_t) { return sides[row] == Side::HeldOut; };
        };
        if (options.runs > 0) {
            const std::optional<ScoreSums>& known = runs[run].held_out;
            held_out.merge(known ? *known : engine.score(runs[run].model, left_out, workers));
        }
        add_share(model, std::move(runs[run].refitted).value_or(std::move(runs[run].model)),
                  1 / static_cast<double>(runs.size()));
    }
    // A fit follows the noise in its own rows, so that too many new rows lie beyond an outer
    // quantile.
    if (options.runs > 0 && model.target.loss.kind == NumberLoss::Kind::Quantile) {
        const auto [factor, shift] = held_out.centre_on_quantile(engine.schema());
        Model uncorrected = std::exchange(model, without_trees);
        add_share(model, std::move(uncorrected), factor);
        model.base.front() += shift;
    }
    const bool has_folds =
        runs.size() > 1 && (engine.schema().has_groups() || !engine.schema().has_times());
    model.score = held_out.score(engine.schema(), has_folds ? "cross-validated" : "validation");
    std::vector<Tree> trees = std::exchange(model.trees, {});
    SizeGuard guard(model, {trees.size(), true}, 0, workers);
    guard.add(std::move(trees));
    if (options.runs > 0 && model.link == Link::Log) {
        // Shrinking logarithms, and taking their mean, leaves the total of the predictions too low.
        const double factor = engine.score(model, {}, workers).off_balance(engine.schema());
        model.base.front() += portable_log(factor);
        held_out.move_positions(engine.schema(), {factor, 0});
    }
    return held_out;
}

} // namespace dt
