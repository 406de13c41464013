// Gradient boosting.
//
//   1. Start every row's margins where the objective says.
//   2. In each round, and for each margin, grow a tree on the rows' gradients and hessians.
//   3. Add each leaf's Newton step, times the learning rate, to the margins of its rows.
//   4. Under early stopping, keep the rounds up to the lowest loss on the held-out rows.
#include <numeric>
#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/data/blocked_folds.hpp"
#include "core/engine/gradient_sums.hpp"
#include "core/grow/stored_tree.hpp"
#include "core/learners/ensemble.hpp"
#include "core/learners/size_guard.hpp"
#include "core/model/link.hpp"
#include "core/options/monotone.hpp"

namespace dt {
namespace {

void check_hold_out(const Options& options, std::uint64_t training_rows, const Schema& schema) {
    const std::uint64_t all_rows = schema.rows;
    if (training_rows == 0 && schema.has_groups() && schema.has_times()) {
        refuse_empty_training();
    }
    if (all_rows < 2 && options.early_stopping > 0) {
        throw Error(Fault::NoData, "early stopping needs more than one row",
                    "Leave out the option \"early_stopping\".");
    }
    if (training_rows == 0 || (training_rows == all_rows && options.early_stopping > 0)) {
        throw Error(Fault::NoData,
                    concat("option \"validation_fraction\" holds out ", all_rows - training_rows,
                           " of ", all_rows, " rows"),
                    "Bring it closer to 0.1.");
    }
}

std::vector<std::uint32_t> draw_features(std::vector<std::uint32_t> features, std::size_t count,
                                         std::uint64_t seed) {
    if (count < features.size()) {
        std::ranges::sort(features, {}, [&](std::uint32_t feature) { return mix(seed, feature); });
        features.resize(count);
        std::ranges::sort(features);
    }
    return features;
}

// Effects that are fitted with a reliability r leave a share 1 - r of the noise in the residuals.
// The first split of all rows on a column shows its r.
void note_reliability(const GrownNode& root, std::span<double> noise_left) {
    constexpr double least_left = 0.4;
    if (!root.is_leaf() && root.reliability < 1 && noise_left[root.split.feature] == 1) {
        noise_left[root.split.feature] = std::max(least_left, 1 - root.reliability);
    }
}

std::vector<double> leaf_values(const GrownTree& tree, const Objective& objective,
                                const Options& options) {
    // Small steps fall faster than they rise where a class is rare, which would leave its mean
    // probability too low. So the part of the step that all rows share is shrunk less.
    const double extra_rate = options.runs > 0 ? (1 - options.learning_rate) / 2 : 0;
    const double common = extra_rate * tree.front().stats.step.value;

    std::vector<double> values;
    values.reserve(tree.size());
    for (const GrownNode& node : tree) {
        const double value =
            objective.leaf_value(options.learning_rate * node.stats.step.value + common);
        values.push_back(
            to_digits(std::clamp(value, -limits::target_size, limits::target_size), leaf_digits));
    }
    return values;
}

// Only a large table gains from quantised gradients, and weights would need more bits. So would a
// numeric target, some of whose rows may be on a far smaller scale than the others.
Newton units_for(const Engine& engine, const Objective& objective, const GradientSizes& sizes) {
    const Schema& schema = engine.schema();
    const Newton exact = exact_units(schema, engine.has_weights(), sizes);
    return schema.large && schema.target.task == Task::Classification &&
                   counts_rows(schema, engine.has_weights()) && !objective.has_class_weights()
               ? quantized_units(schema, sizes).value_or(exact)
               : exact;
}

// A round's trees are independent, so each gets a thread. The last few would leave threads idle, so
// each of them gets all threads, if the table is large enough for that to pay.
std::size_t concurrent_trees(const Engine& engine, std::size_t margins, const Workers& workers) {
    constexpr std::size_t least_shared_values = 50'000;
    const bool is_large =
        engine.schema().rows * engine.schema().domains.size() >= least_shared_values;
    return engine.dataset() == nullptr ? 0 : margins - (is_large ? margins % workers.size() : 0);
}

} // namespace

std::optional<ScoreSums> learn_boosted(Model& model, Engine& engine, const Policy& policy,
                                       Workers& workers) {
    const Options& options = policy.options;
    const Schema& schema = policy.schema;
    const std::unique_ptr<Objective> objective = make_objective(schema, policy.class_weights);
    const std::size_t margins = margin_count(objective->link(), schema.target);
    model.aggregation = Aggregation::Sum;
    model.link = objective->link();
    model.has_errors = false;

    const std::size_t bytes_per_row =
        16 * margins + schema.domains.size() + 32 + 40 * std::min(margins, workers.size());
    SizeGuard guard(model, {options.trees * margins, options.early_stopping > 0},
                    engine.dataset() != nullptr ? bytes_per_row * schema.rows : 0, workers);
    Policy on_gradients = policy;
    on_gradients.layout = {HistogramLayout::Kind::Gradients, hessian_statistic + 1};
    on_gradients.longest_step = objective->longest_step();
    on_gradients.directions = monotone_directions(options, model.features, model.target);

    if (options.runs == 0 && (options.subsample < 1 || options.early_stopping > 0)) {
        engine.draw_rows(options.seed, workers);
    }
    const std::unique_ptr<BoostingRows> rows = engine.start_boosting(*objective, options, workers);
    TargetSummary summary(schema, options.runs > 0);
    rows->summarize(summary);
    if (summary.skips_dominant_rows) {
        // A still heavier row would push every margin to where the others have no hessian left.
        objective->heaviest_row =
            schema.weights.real(std::reduce(summary.weights.begin(), summary.weights.end()));
    }
    check_hold_out(options, summary.rows, schema);
    objective->adapt(summary);
    model.target.loss = objective->number_loss();
    const std::vector<double> start = objective->start(summary);
    LossSums losses = rows->set_margins(start);
    model.base = objective->base(start);
    const double first_loss = losses.weights.value() > 0 ? losses.mean() : 0;

    std::vector noise_left(margins, std::vector<double>(schema.domains.size(), 1));
    // Averaging removes some of the noise that stopped the run, so the mean bears more rounds.
    const auto rounds_for = [&](std::size_t best) {
        return best + (options.runs > 1 ? best / 10 : 0);
    };
    std::size_t kept = 0;
    for (std::size_t round = 0;
         round < options.trees && round < kept + std::max<std::size_t>(1, options.early_stopping);
         ++round) {
        on_gradients.newton = units_for(engine, *objective, rows->start_round(round));
        on_gradients.newton.l2 = options.l2;
        if (!objective->has_unit_dispersion() && losses.weights.value() > 0) {
            on_gradients.newton.dispersion = objective->dispersion(losses.mean(), first_loss);
        }
        const auto grow_tree = [&](std::size_t margin, std::size_t slot, Workers& own) {
            Policy for_tree = on_gradients;
            for_tree.tree_seed = draw(options.seed, options.run << 32 | round, margin);
            for_tree.features =
                draw_features(policy.features,
                              share_of_features(options.feature_fraction, policy.features.size()),
                              for_tree.tree_seed);
            for_tree.features_per_node =
                share_of_features(options.node_feature_fraction, for_tree.features.size());
            for_tree.noise_left = noise_left[margin];
            BoostedTree tree{rows->grow(margin, for_tree, slot, own)};
            note_reliability(tree.nodes.front(), noise_left[margin]);
            tree.values = leaf_values(tree.nodes, *objective, options);
            Tree stored = stored_tree(tree.nodes, schema, own, tree.values);
            rows->add(margin, std::move(tree), slot, own);
            return stored;
        };
        guard.add(
            grow_trees(margins, concurrent_trees(engine, margins, workers), workers, grow_tree));
        losses = rows->end_round();
        if (options.early_stopping == 0) {
            kept = round + 1;
        } else if (const Score score = objective->score(losses.mean());
                   !model.score || score.value < model.score->value) {
            model.score = {"validation " + score.metric, score.value};
            kept = round + 1;
        }
        if (round < rounds_for(kept)) {
            rows->keep_margins();
        }
    }
    model.trees.resize(std::min(model.trees.size(), rounds_for(kept) * margins));
    return rows->score(model);
}

} // namespace dt
