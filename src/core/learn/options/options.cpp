#include "core/learn/options/options.hpp"

#include <algorithm>

#include "core/base/json_value.hpp"
#include "core/base/limits.hpp"
#include "core/learn/options/ensemble_defaults.hpp"
#include "core/learn/options/one_option.hpp"

namespace dt {
namespace {

Algorithm algorithm_named(std::string_view name) {
    const std::string lower = lower_ascii(name);
    const auto names = algorithm_names();
    const auto found = std::find(names.begin(), names.end(), lower == "c45" ? "c4.5" : lower);
    if (found == names.end()) {
        const std::vector<std::string> all = algorithm_names(~0U);
        throw Error(Fault::InvalidArgument, concat("unknown algorithm ", in_quotes(name)),
                    concat(suggest(name, all), " The algorithms are ", joined(all, ", "), "."));
    }
    return static_cast<Algorithm>(found - names.begin());
}

std::string_view task_name(Task task) {
    return task == Task::Regression ? "regression" : "classification";
}

const Choice& chosen_word(const OptionSpec& spec, const Json& value) {
    return *std::find_if(spec.words.begin(), spec.words.end(), [&](const Choice& word) {
        return word.text == value.get_ref<const std::string&>();
    });
}

void check_task(const OptionSpec& spec, const Json& value, Task task) {
    const bool is_word = spec.kind == OptionSpec::Kind::Word;
    const Task suited = (is_word ? chosen_word(spec, value).task : spec.task).value_or(task);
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

void fill_defaults(Json& values, Algorithm algorithm, Task task, const Json& worked_out) {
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
        for (const Choice& choice : spec.defaults) {
            if (choice.suits(algorithm) && choice.task.value_or(task) == task) {
                values.emplace(spec.name, Json::parse(choice.text));
            }
        }
        if (worked_out.contains(spec.name)) {
            values.emplace(spec.name, worked_out.at(spec.name));
        }
    }
}

// The exhaustive search never reads alpha_merge. Its default is left out too, so that a model's
// options can be given again.
void drop_unused_alpha(Json& values, const Json& given) {
    if (!values.value("exhaustive", false)) {
        return;
    }
    if (given.contains("alpha_merge")) {
        throw Error(
            Fault::InvalidArgument,
            R"(option "alpha_merge" has no effect where "exhaustive" is true)",
            R"(An exhaustive search tries every stage of merging. Leave out one of the two.)");
    }
    values.erase("alpha_merge");
}

void drop_unused_share(Json& values, const Json& given) {
    if (values.value("early_stopping", 0) > 0) {
        return;
    }
    if (given.contains("validation_fraction")) {
        throw Error(Fault::InvalidArgument,
                    R"(option "validation_fraction" applies only with "early_stopping")",
                    R"(Leave it out, or add "early_stopping": 10.)");
    }
    values.erase("validation_fraction");
}

void check_combination(const Options& options) {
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

} // namespace

std::string_view algorithm_name(Algorithm algorithm) {
    return algorithm_names()[static_cast<std::size_t>(algorithm)];
}

bool predicts_numbers(Algorithm algorithm) {
    return algorithm == Algorithm::Cart || algorithm == Algorithm::Chaid ||
           algorithm >= Algorithm::Auto;
}

GivenOptions::GivenOptions(std::string_view name, std::string_view json)
    : algorithm(algorithm_named(name)) {
    const Json given = parse_options(json);
    Json values = Json::object();
    for (const auto& [key, value] : given.items()) {
        const OptionSpec& spec = spec_named(key, algorithm);
        if (!value.is_null() &&
            !values.emplace(spec.name, checked(spec, value, algorithm)).second) {
            refuse_repeated(spec.name);
        }
    }
    json_ = values.dump();
    if (values.contains("task")) {
        task = word_of<Task>(values, "task");
    }
    for (const Choice& choice : spec_named("max_bins", algorithm).defaults) {
        if (choice.suits(algorithm)) {
            values.emplace("max_bins", Json::parse(choice.text));
        }
    }
    max_bins = if_given<std::size_t>(values, "max_bins");
    categorical = values.value("categorical", categorical);
    ordered = values.value("ordered", ordered);
}

Options GivenOptions::resolve(const Schema& schema) const {
    return resolve(schema.target.task, {schema.large, schema.weights.real(schema.total_weight),
                                        schema.domains.size(), schema.target.classes.size()});
}

Options GivenOptions::resolve(Task actual_task, TableSize size) const {
    const bool large = size.large;
    const Json given = Json::parse(json_);
    Json values = given;
    Json worked_out = ensemble_defaults(algorithm, given, size);
    worked_out["task"] = task_name(actual_task);
    worked_out["subtree_raising"] = !large && values.value("missing", "") != "drop";
    worked_out["max_bins"] = large ? limits::bins : 0;
    fill_defaults(values, algorithm, actual_task, worked_out);
    drop_unused_share(values, given);
    drop_unused_alpha(values, given);
    values.emplace("min_split", Json::parse(number_text(2 * values["min_leaf"].get<double>())));

    Options options;
    options.algorithm = algorithm;
    options.criterion =
        word_of(values, "criterion",
                actual_task == Task::Regression ? Criterion::Variance : Criterion::Gini);
    options.max_depth = values.value("max_depth", limits::depth);
    options.max_leaves = if_given<std::size_t>(values, "max_leaves");
    options.min_leaf = values["min_leaf"];
    options.min_split = values["min_split"];
    options.min_gain = values["min_gain"];
    options.categories = word_of(values, "categories", Categories::Binary);
    options.threshold = word_of<ThresholdRule>(values, "threshold");
    options.missing = word_of<Missing>(values, "missing");
    options.refuses_unseen = values.value("unseen", "") == "error";
    // Rules come from the unpruned tree, unless that has too many leaves to go through.
    options.prune = word_of(values, "prune", large ? Prune::Error : Prune::None);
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
    options.l2 = values.value("l2", 0.0);
    options.early_stopping = values.value("early_stopping", 0);
    options.validation_fraction = values.value("validation_fraction", 0.0);
    values.value("monotone", Json::object()).get_to(options.monotone);
    options.seed = values["seed"];
    options.json = values.dump();
    check_combination(options);
    return options;
}

} // namespace dt
