#include "core/options/options.hpp"

#include <algorithm>
#include <cmath>

#include "core/base/json_value.hpp"
#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/options/boosting_plan.hpp"
#include "core/options/one_option.hpp"

namespace dt {
namespace {

Algorithm algorithm_named(std::string_view name) {
    const std::string lower = lower_ascii(name);
    const std::vector<std::string> names = algorithm_names(~0U);
    const auto found = std::ranges::find(names, lower == "c45" ? "c4.5" : lower);
    if (found == names.end()) {
        throw Error(Fault::InvalidArgument, concat("unknown algorithm ", in_quotes(name)),
                    concat(suggest(name, names), " The algorithms are ", joined(names, ", "), "."));
    }
    return static_cast<Algorithm>(found - names.begin());
}

// A row of tune may name its algorithm among its options, which then replaces the default one.
Algorithm take_algorithm(Json& given, Algorithm argument) {
    if (!given.contains("algorithm")) {
        return argument;
    }
    const Json value = given.at("algorithm");
    given.erase("algorithm");
    const Algorithm named =
        value.is_null()
            ? argument
            : algorithm_named(value.is_string() ? value.get<std::string>() : value.dump());
    if (argument != Algorithm::Auto && argument != named) {
        throw Error(Fault::InvalidArgument,
                    concat("the algorithm is ", algorithm_name(argument), ", but the options say ",
                           algorithm_name(named)),
                    "Leave out one of the two.");
    }
    return named;
}

std::string_view task_name(Task task) {
    return task == Task::Regression ? "regression" : "classification";
}

const Choice& chosen_word(const OptionSpec& spec, const Json& value) {
    return *std::ranges::find(spec.words, value.text(), &Choice::text);
}

void check_task(const OptionSpec& spec, const Json& value, Task task) {
    const bool is_word = spec.kind == OptionSpec::Kind::Word;
    const Task suited =
        spec.task.value_or(is_word ? chosen_word(spec, value).task.value_or(task) : task);
    if (suited != task) {
        throw Error(Fault::InvalidArgument,
                    concat("option ", in_quotes(spec.name),
                           is_word ? " set to " + value.dump() : "", " is for ", task_name(suited),
                           ", but the task is ", task_name(task)),
                    concat(R"(Leave it out, or add "task": ")", task_name(suited), "\"."));
    }
}

[[noreturn]] void refuse_without(const std::string& subject, std::string_view option,
                                 std::string_view word) {
    throw Error(Fault::InvalidArgument,
                concat(subject, " applies only where ", in_quotes(option), " is ", in_quotes(word)),
                concat("Leave it out, or add ", in_quotes(option), ": ", in_quotes(word), "."));
}

// A node grows with the classes that it holds, and all trees together must fit one jsonb value.
std::size_t forest_leaves(double trees, TableSize size) {
    const double most_in_a_tree = size.large ? 6000 : 2500;
    constexpr double most_in_all = 600'000;
    const double classes_in_a_leaf =
        std::min(static_cast<double>(size.classes), size.weight / most_in_a_tree);
    const double affordable = most_in_all / trees / std::max(1.0, classes_in_a_leaf / 4);
    return static_cast<std::size_t>(std::clamp(affordable, 2.0, most_in_a_tree));
}

bool chooses_rounds(Algorithm algorithm, const Json& given, TableSize size) {
    return algorithm == Algorithm::Boosting && size.can_hold_out && !given.contains("trees") &&
           !given.contains("early_stopping");
}

// These defaults depend on the training table, so option_table() cannot list them.
Json computed_defaults(Algorithm algorithm, Task task, const Json& given, TableSize size) {
    Json values = Json::object();
    values["task"] = task_name(task);
    values["subtree_raising"] = !size.large && given.value("missing", "") != "drop";
    values["max_bins"] = size.large ? limits::bins : 0;
    // Without categories the two mean the same, and format 1 knows only the one.
    values["unseen"] = algorithm >= Algorithm::Auto && size.has_categories ? "typical" : "missing";
    values["subsample"] = 1;
    if (algorithm == Algorithm::Forest) {
        const auto features = static_cast<double>(std::max<std::size_t>(1, size.features));
        values["max_leaves"] = forest_leaves(given.value("trees", 100.0), size);
        values["feature_fraction"] = to_digits(size.classes > 0 ? 1 / std::sqrt(features) : 0.4, 3);
    } else if (chooses_rounds(algorithm, given, size)) {
        const BoostingPlan plan(size);
        const auto plain = [](double number) { return Json::parse(number_text(number)); };
        values["learning_rate"] = plain(plan.learning_rate);
        values["subsample"] = plain(plan.subsample);
        values["node_feature_fraction"] = plain(plan.node_feature_fraction);
        values["l2"] = plain(plan.l2);
        values["min_leaf"] = plain(plan.min_leaf);
        if (size.dispersion > 1) {
            values["max_leaves"] = plan.max_leaves;
        }
    } else if (algorithm == Algorithm::Boosting) {
        values["trees"] = given.value("early_stopping", 0) > 0 ? BoostingPlan(size).rounds : 100;
        values["early_stopping"] = 0;
        values["learning_rate"] = 0.1;
        values["l2"] = 0;
        values["min_leaf"] = static_cast<int>(std::clamp(size.weight / 15, 1.0, 20.0));
    }
    return values;
}

void fill_defaults(Json& values, Algorithm algorithm, Task task, const Json& computed) {
    for (const OptionSpec& spec : option_table()) {
        const bool has_what_it_needs =
            values.value(spec.needs_option, std::string(spec.needs_word)) == spec.needs_word;
        if (values.contains(spec.name)) {
            check_task(spec, values.at(spec.name), task);
            if (!has_what_it_needs) {
                refuse_without("option " + in_quotes(spec.name), spec.needs_option,
                               spec.needs_word);
            }
        }
        if (!has_what_it_needs || (spec.algorithms & only(algorithm)) == 0) {
            continue;
        }
        // emplace keeps a value that is there already.
        if (spec.name == "max_leaves" && computed.contains(spec.name)) {
            values.emplace(spec.name, computed.at(spec.name));
        }
        for (const Choice& choice : spec.defaults) {
            if (choice.suits(algorithm) && choice.task.value_or(task) == task) {
                values.emplace(spec.name, Json::parse(choice.text));
            }
        }
        if (computed.contains(spec.name)) {
            values.emplace(spec.name, computed.at(spec.name));
        }
    }
}

// An option that has no effect is refused. Its default is left out too, so that a model's options
// can be given again.
void drop_unused(Json& values, const Json& given) {
    const auto drop = [&](const char* name, std::string_view problem, const char* hint) {
        if (given.contains(name)) {
            throw Error(Fault::InvalidArgument, concat("option ", in_quotes(name), problem), hint);
        }
        values.erase(name);
    };
    if (values.value("early_stopping", 0) == 0) {
        drop("validation_fraction", R"( applies only with "early_stopping")",
             R"(Leave it out, or add "early_stopping": 10.)");
    }
    if (values.value("loss", "squared") != "squared") {
        drop("criterion", R"( has no effect beside "loss")", "Leave out one of the two.");
    }
    if (values.value("exhaustive", false)) {
        drop("alpha_merge", R"( has no effect where "exhaustive" is true)",
             "An exhaustive search tries every stage of merging. Leave out one of the two.");
    }
}

void check_combination(const Options& options) {
    if (!options.monotone.empty() && options.missing == Missing::Surrogate) {
        throw Error(Fault::InvalidArgument,
                    R"(a surrogate split could break the option "monotone")",
                    R"(Treat unknowns in another way, as with "missing": "learned".)");
    }
    if (options.first_splits.size() > options.max_depth) {
        throw Error(Fault::InvalidArgument,
                    concat(R"(option "first_splits" names )", options.first_splits.size(),
                           R"( levels, but "max_depth" is )", options.max_depth),
                    "Name fewer columns, or allow more depth.");
    }
    if (options.missing == Missing::Surrogate && options.categories != Categories::Binary) {
        refuse_without(R"(option "missing" set to "surrogate")", "categories", "binary");
    }
    if (options.missing == Missing::Drop && options.subtree_raising) {
        throw Error(Fault::InvalidArgument,
                    R"(subtree raising needs the rows that "missing": "drop" discards)",
                    R"(Leave out "subtree_raising", or treat unknowns in another way.)");
    }
}

// `otherwise` is for an algorithm that lacks the option.
template <class Enum>
Enum word_of(const Json& values, std::string_view name, Enum otherwise = {}) {
    for (const OptionSpec& spec : option_table()) {
        if (spec.name == name && values.contains(name)) {
            return static_cast<Enum>(&chosen_word(spec, values.at(name)) - spec.words.data());
        }
    }
    return otherwise;
}

template <class T>
std::optional<T> if_given(const Json& values, std::string_view name) {
    return values.contains(name) ? std::optional(values.at(name).get<T>()) : std::nullopt;
}

NumberLoss loss_in(const Json& values) {
    using enum NumberLoss::Kind;
    const auto kind = word_of(values, "loss", Squared);
    for (const auto& [name, needed] : {std::pair("power", Tweedie), {"quantile", Quantile}}) {
        if (values.contains(name) && kind != needed) {
            refuse_without("option " + in_quotes(name), "loss", NumberLoss{needed}.name());
        }
    }
    const NumberLoss loss{kind, kind == Tweedie    ? values.value("power", 1.5)
                                : kind == Quantile ? values.value("quantile", 0.5)
                                                   : 0};
    if (values.contains("exposure") && !loss.is_deviance()) {
        throw Error(Fault::InvalidArgument,
                    R"(option "exposure" needs the loss poisson, gamma or tweedie)",
                    R"(For counts, add "loss": "poisson".)");
    }
    if (values.contains("exposure") && values.contains("interval")) {
        throw Error(
            Fault::InvalidArgument,
            R"(option "interval" cannot go with "exposure", since a rate's range depends on the exposure)",
            R"(For the range of the count or amount itself, make the exposure a feature.)");
    }
    return loss;
}

} // namespace

// A few wild values must not count for the whole table's noise.
double dispersion_of(const Schema& schema) {
    const double most = std::max(1.0, static_cast<double>(schema.rows) / 200);
    return schema.target.loss.is_deviance()
               ? to_digits(std::clamp(schema.numbers.relative_variance(), 1.0, most), 2)
               : 1;
}

bool predicts_numbers(Algorithm algorithm) {
    return algorithm == Algorithm::Cart || algorithm == Algorithm::Chaid ||
           algorithm >= Algorithm::Auto;
}

GivenOptions::GivenOptions(std::string_view name, std::string_view json)
    : algorithm(algorithm_named(name)) {
    Json given = parse_options(json);
    algorithm = take_algorithm(given, algorithm);
    Json values = Json::object();
    for (const auto& [key, value] : given.items()) {
        const OptionSpec& spec = spec_named(key, algorithm);
        if (!value.is_null() && !values.emplace(spec.name, checked(spec, value, algorithm))) {
            refuse_repeated(spec.name);
        }
    }
    json_ = values.dump();
    task = only_if(values.contains("task"), word_of<Task>(values, "task"));
    loss = loss_in(values);
    task = !task && values.contains("loss") ? Task::Regression : task;
    exposure = if_given<std::string>(values, "exposure");
    if (algorithm == Algorithm::Isolation) {
        values["max_bins"] = 0; // Its thresholds depend on the values, not only on their order.
        values.emplace("calendar", false);
    }
    for (const Choice& choice :
         spec_named("max_bins", algorithm == Algorithm::Isolation ? Algorithm::Auto : algorithm)
             .defaults) {
        if (choice.suits(algorithm)) {
            values.emplace("max_bins", Json::parse(choice.text));
        }
    }
    calendar = values.value("calendar", algorithm >= Algorithm::Auto);
    guards_tails = algorithm == Algorithm::Auto
                       ? values.value("prune", "auto") == "auto"
                       : algorithm == Algorithm::Best || chooses_rounds(algorithm, values, {});
    guards_tails = guards_tails && loss.is_squared();
    max_bins = if_given<std::size_t>(values, "max_bins");
    group = if_given<std::string>(values, "group");
    time = if_given<std::string>(values, "time");
    categorical = values.value("categorical", categorical);
    ordered = values.value("ordered", ordered);
}

std::vector<Options> GivenOptions::recipes(Task actual_task, TableSize size) const {
    std::vector<Options> all;
    for (const std::string& recipe : recipes_for(size)) {
        Json values = Json::parse(recipe);
        values.update(Json::parse(json_));
        Options options = GivenOptions("boosting", values.dump()).resolve(actual_task, size);
        if (std::ranges::find(all, options.json, &Options::json) == all.end()) {
            all.push_back(std::move(options));
        }
    }
    return all;
}

Options GivenOptions::resolve(const Schema& schema, bool can_hold_out) const {
    const bool has_categories = std::ranges::any_of(schema.domains, [](const Domain& domain) {
        return domain.feature.has_categories() && domain.feature.use == Feature::Use::Splits;
    });
    const std::size_t features =
        schema.domains.size() - (schema.has_groups() ? 1 : 0) - (schema.has_times() ? 1 : 0);
    return resolve(schema.target.task,
                   {schema.large, schema.real_weight(), features, schema.target.classes.size(),
                    schema.rows, has_categories, can_hold_out, dispersion_of(schema)});
}

Options GivenOptions::for_isolation() const {
    Json values = Json::parse(json_);
    fill_defaults(values, algorithm, Task::Regression, Json::object());
    Options options;
    options.algorithm = algorithm;
    options.trees = values["trees"].get<std::size_t>();
    options.max_samples = values["max_samples"].get<std::size_t>();
    options.seed = values["seed"].get<std::uint64_t>();
    options.json = values.dump();
    return options;
}

Options GivenOptions::resolve(Task actual_task, TableSize size) const {
    if (algorithm == Algorithm::Isolation) {
        return for_isolation();
    }
    const Json given = Json::parse(json_);
    Json values = given;
    // The gain ratio peels off small pure groups, for which a small tree has no leaves to spare.
    if (algorithm == Algorithm::Auto && actual_task == Task::Classification &&
        given.contains("max_leaves")) {
        values.emplace("criterion", "gain");
    }
    fill_defaults(values, algorithm, actual_task,
                  computed_defaults(algorithm, actual_task, given, size));
    drop_unused(values, given);
    if (values.contains("min_leaf")) { // The algorithm "best" leaves it to its recipes.
        values.emplace("min_split", Json::parse(number_text(2 * values["min_leaf"].get<double>())));
    }

    Options options;
    options.algorithm = algorithm;
    options.criterion =
        word_of(values, "criterion",
                actual_task == Task::Regression ? Criterion::Variance : Criterion::Gini);
    options.max_depth = values.value("max_depth", limits::depth);
    options.max_leaves = if_given<std::size_t>(values, "max_leaves");
    options.has_default_leaves =
        algorithm == Algorithm::Forest &&
        options.max_leaves == forest_leaves(values.value("trees", 0.0), size);
    options.min_leaf = values.value("min_leaf", 0.0);
    options.min_split = values.value("min_split", 0.0);
    options.min_gain = values["min_gain"].get<double>();
    options.categories = word_of(values, "categories", Categories::Binary);
    options.threshold = word_of<ThresholdRule>(values, "threshold");
    options.missing = word_of<Missing>(values, "missing");
    options.unseen = word_of<Unseen>(values, "unseen");
    options.calendar = calendar;
    options.guards_tails = guards_tails;
    options.positive = if_given<std::string>(values, "positive");
    // Rules come from the unpruned tree, unless that has too many leaves to go through.
    options.prune = word_of(values, "prune", size.large ? Prune::Error : Prune::None);
    options.prune_confidence = values.value("prune_confidence", 0.0);
    options.subtree_raising = values.value("subtree_raising", false);
    options.cp = if_given<double>(values, "cp");
    const Json class_weight = values.value("class_weight", Json::object());
    options.balances_classes = class_weight.is_string();
    if (class_weight.is_object()) {
        class_weight.get_to(options.class_weights);
    }
    values.value("costs", Json::object()).get_to(options.costs);
    options.alpha_merge = values.value("alpha_merge", 0.0);
    options.alpha_split = values.value("alpha_split", 0.0);
    options.exhaustive = values.value("exhaustive", false);
    options.trees = values.value("trees", 1);
    options.learning_rate = values.value("learning_rate", 0.0);
    options.subsample = values.value("subsample", 1.0);
    options.feature_fraction = values.value("feature_fraction", 1.0);
    options.node_feature_fraction = values.value("node_feature_fraction", 1.0);
    options.random_thresholds = values.value("random_thresholds", false);
    options.l2 = values.value("l2", 0.0);
    options.early_stopping = values.value("early_stopping", 0);
    options.validation_fraction = values.value("validation_fraction", 0.0);
    if (chooses_rounds(algorithm, given, size)) {
        const BoostingPlan plan(size);
        options.runs = plan.runs;
        options.trees = plan.rounds;
        options.validation_fraction = plan.held_out;
        options.early_stopping = patience_at(options.learning_rate);
    }
    values.value("monotone", Json::object()).get_to(options.monotone);
    options.interval = values.value("interval", 0.0);
    options.first_splits = values.value("first_splits", options.first_splits);
    options.seed = values["seed"].get<std::uint64_t>();
    options.json = values.dump();
    if (algorithm == Algorithm::Best) {
        options.recipes = recipes(actual_task, size);
    }
    check_combination(options);
    return options;
}

} // namespace dt
