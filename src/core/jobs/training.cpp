#include "core/jobs/training.hpp"

#include <map>

#include "core/base/error.hpp"
#include "core/data/leaks.hpp"
#include "core/data/value.hpp"
#include "core/engine/hold_out.hpp"
#include "core/engine/memory/memory_engine.hpp"
#include "core/learners/held_out_score.hpp"
#include "core/learners/isolation.hpp"
#include "core/learners/learner.hpp"
#include "core/model/model_json.hpp"
#include "core/options/first_splits.hpp"
#include "core/options/monotone.hpp"

namespace dt {
namespace {

constexpr std::string_view as_classes = R"('{"task": "classification"}')";
constexpr std::string_view as_numbers = R"('{"task": "regression"}')";

void assign_task(TargetRole& role, const GivenOptions& options) {
    Target& target = role.target;
    target.loss = options.loss;
    target.task =
        options.task.value_or(is_floating(target.type) ? Task::Regression : Task::Classification);
    const bool can_regress = predicts_numbers(options.algorithm);
    if (target.task == Task::Regression && !is_number(target.type)) {
        throw Error(Fault::WrongType,
                    concat("regression needs a numeric target, but ", in_quotes(target.name),
                           " has type ", type_name(target.type)),
                    concat("Cast it to a number in a query, or leave out the option ",
                           options.loss.is_squared() ? R"("task".)" : R"("loss".)"));
    }
    if (target.task == Task::Regression && !can_regress) {
        throw Error(Fault::InvalidArgument,
                    concat(algorithm_name(options.algorithm), " predicts classes, but target ",
                           in_quotes(target.name), " calls for regression"),
                    concat("Use algorithm auto, cart, chaid, forest or boosting. If its values are "
                           "classes, pass options => ",
                           as_classes, "."));
    }
    if (!options.task) {
        role.task_hint =
            concat("If they are classes, pass options => ", as_classes, "; if they are amounts, ",
                   can_regress ? "" : "use algorithm auto with ", as_numbers, ".");
    }
}

// A count starts at 0, and has a thin tail of high values. Grades and codes seldom do both.
void advise_on_counts(const Engine& engine, std::vector<Notice>& notices) {
    const Target& target = engine.schema().target;
    if (target.type != Type::Integer || target.classes.size() < 3) {
        return;
    }
    std::map<Key, Amount> weights;
    for (const Entry& sum : engine.class_stats().sums) {
        weights[parse_point(Type::Integer, target.classes[sum.statistic]).value().key] = sum.amount;
    }
    const auto [commonest, most] =
        *std::ranges::max_element(weights, {}, [](const auto& one) { return one.second; });
    const auto [highest, of_highest] = *weights.rbegin();
    if (weights.begin()->first == 0 && commonest <= highest / 2 && of_highest < most / 5 &&
        highest < 4 * std::ssize(weights)) {
        notices.push_back(
            {concat("target ", in_quotes(target.name), " looks like a count, but its ",
                    weights.size(), " values are taken as classes"),
             concat(R"(For a count, pass options => '{"loss": "poisson"}'; for classes, )",
                    as_classes, ".")});
    }
}

Summaries summaries_for(const Model& model, const std::optional<ScoreSums>& scored, Engine& engine,
                        Workers& workers) {
    const Schema& schema = engine.schema();
    Summaries summaries = summaries_of(engine.value_weights(workers), schema);
    if (!model.is_one_tree()) {
        summaries.predictions.push_back(scored.value().summary(schema));
    }
    // On few rows the runs of boosting may differ much from their mean, as for a rare class. Where
    // they do not, the mean is surer of its own rows than of new ones. So both are kept.
    if (model.is_boosted() && model.score && !schema.large) {
        summaries.predictions.push_back(engine.score(model, nullptr, workers).summary(schema));
    }
    return summaries;
}

} // namespace

Roles training_roles(std::vector<SourceColumn> source, ColumnChoice choice,
                     const GivenOptions& options) {
    const bool is_isolation = options.algorithm == Algorithm::Isolation;
    if (is_isolation && choice.target) {
        throw Error(Fault::InvalidArgument, "an isolation forest has no target",
                    "Pass NULL for it to fit or train, and name a column of labels in exclude. "
                    "Without a target there is nothing to cross-validate or tune.");
    }
    choice.exposure = options.exposure;
    choice.group = options.group;
    choice.time = options.time;
    choice.categorical = options.categorical;
    choice.ordered = options.ordered;
    choice.orders_enums = options.orders_enums();
    choice.adds_calendar_parts = options.calendar;
    Roles roles = assign_roles(std::move(source), choice);
    if (is_isolation) {
        return roles;
    }
    assign_task(roles.target.value(), options);
    roles.target.value().caps_wild_values = options.guards_tails;

    // Bad options are refused before the scan.
    std::vector<Feature> features;
    for (const FeatureRole& role : roles.features) {
        features.push_back(role.feature);
    }
    const Options resolved = options.resolve(roles.target.value().target.task);
    monotone_directions(resolved, features);
    first_split_columns(resolved, features);
    return roles;
}

Training::Training(Roles roles, GivenOptions options, bool wants_score)
    : DatasetJob(std::move(roles), options.max_bins), options_(std::move(options)),
      wants_score_(wants_score) {}

ResultSet Training::conclude(const Dataset& data, Workers& workers) {
    const Trained trained = [&]() -> Trained {
        if (options_.algorithm == Algorithm::Isolation) {
            return {learn_isolation(data, options_.resolve(Task::Regression), workers), {}};
        }
        MemoryEngine engine(data);
        return train(engine, options_, wants_score_, workers, notices_);
    }();
    return trained.summary(reader().counts(), workers);
}

Trained train(Engine& engine, const GivenOptions& given, bool wants_score, Workers& workers,
              std::vector<Notice>& notices) {
    check_blocks(engine.schema());
    const Options options = given.resolve(engine.schema(), can_hold_out(engine));
    if (!given.task) {
        advise_on_counts(engine, notices);
    }
    if (wants_score && engine.dataset() != nullptr) {
        advise_on_leaks(*engine.dataset(), workers, notices);
    }
    std::optional<ScoreSums> scored;
    Model model = learn(engine, options, workers, notices, &scored);
    std::optional<Score> score = model.score;
    if (!score && wants_score && !model.is_ensemble()) {
        score = cross_validated_score(engine, options, workers);
    }
    if (!scored && (!model.is_one_tree() || (!score && wants_score))) {
        scored = engine.score(model, nullptr, workers);
    }
    if (!score && wants_score) {
        score = scored.value().score(engine.schema(), "training");
    }
    model.summaries =
        write_summaries(summaries_for(model, scored, engine, workers), model.features);
    drop_untested_parts(model);
    return {std::move(model), std::move(score)};
}

ResultSet Trained::summary(RowCounts rows, Workers& workers) const {
    ResultSet result_set;
    result_set.add_row(write_model(model, workers), model.algorithm, rows.used, rows.skipped(),
                       model.leaves(), model.depth(),
                       score ? std::optional(score->metric) : std::nullopt,
                       score ? std::optional(score->value) : std::nullopt);
    return result_set;
}

} // namespace dt
