#include "core/learn/options/options.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include "core/base/json_value.hpp"
#include "core/base/limits.hpp"
#include "core/learn/options/ensemble_defaults.hpp"
#include "core/learn/options/option_table.hpp"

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

// Arguments of fit, which only fit_agg takes among its options.
constexpr std::array<std::string_view, 3> column_arguments = {"features", "exclude", "weight"};

bool is_column_argument(std::string_view name) {
    return std::find(column_arguments.begin(), column_arguments.end(), name) !=
           column_arguments.end();
}

[[noreturn]] void refuse_repeated(std::string_view name) {
    throw Error(Fault::InvalidArgument, concat("option ", in_quotes(name), " is given twice"),
                "Names of options ignore case; keep one.");
}

// What scikit-learn, LightGBM and XGBoost call our options, where the spelling gives no clue.
std::string_view our_name_for(std::string_view name) {
    constexpr std::pair<std::string_view, std::string_view> synonyms[] = {
        {"n_estimators", "trees"},
        {"num_iterations", "trees"},
        {"min_samples_leaf", "min_leaf"},
        {"min_samples_split", "min_split"},
        {"min_data_in_leaf", "min_leaf"},
        {"max_leaf_nodes", "max_leaves"},
        {"ccp_alpha", "cp"},
        {"random_state", "seed"},
        {"max_features", "feature_fraction"},
        {"colsample_bytree", "feature_fraction"},
        {"reg_lambda", "l2"},
        {"eta", "learning_rate"},
    };
    for (const auto& [theirs, ours] : synonyms) {
        if (name == theirs) {
            return ours;
        }
    }
    return name;
}

const OptionSpec& spec_named(std::string_view name, Algorithm algorithm) {
    const std::string lower = lower_ascii(name);
    if (is_column_argument(lower)) {
        throw Error(Fault::InvalidArgument,
                    concat(in_quotes(lower), " is an option only in fit_agg"),
                    concat("Pass it as an argument: ", lower, " => ..."));
    }
    std::vector<std::string> applicable;
    for (const OptionSpec& spec : option_table()) {
        const bool applies = (spec.algorithms & only(algorithm)) != 0;
        if (spec.name == lower && applies) {
            return spec;
        }
        if (spec.name == lower) {
            throw Error(Fault::InvalidArgument,
                        concat("option ", in_quotes(lower), " does not apply to ",
                               algorithm_name(algorithm)),
                        concat("Leave it out, or use one of: ",
                               joined(algorithm_names(spec.algorithms), ", "), "."));
        }
        if (applies) {
            applicable.emplace_back(spec.name);
        }
    }
    applicable.insert(applicable.end(), column_arguments.begin(), column_arguments.end());
    throw Error(Fault::InvalidArgument, concat("unknown option ", in_quotes(name)),
                suggest(our_name_for(lower), applicable) +
                    " The view decision_tree.options lists them all.");
}

[[noreturn]] void refuse_value(const OptionSpec& spec, const Json& value, const std::string& hint) {
    throw Error(
        Fault::InvalidArgument,
        concat("invalid value ", clipped(value.dump(), 100), " for option ", in_quotes(spec.name)),
        hint);
}

Json checked_word(const OptionSpec& spec, const Json& value, Algorithm algorithm) {
    const std::string word = value.is_string() ? lower_ascii(value.get<std::string>()) : "";
    std::vector<std::string> allowed;
    for (const Choice& choice : spec.words) {
        if (choice.suits(algorithm)) {
            allowed.emplace_back(choice.text);
        }
    }
    for (const Choice& choice : spec.words) {
        if (choice.text == word && !choice.suits(algorithm)) {
            throw Error(Fault::InvalidArgument,
                        concat("option ", in_quotes(spec.name), " set to ", in_quotes(word),
                               " does not apply to ", algorithm_name(algorithm)),
                        concat("Set it to one of: ", joined(allowed, ", "), ". Or use one of: ",
                               joined(algorithm_names(choice.algorithms & spec.algorithms), ", "),
                               "."));
        }
    }
    if (std::find(allowed.begin(), allowed.end(), word) == allowed.end()) {
        refuse_value(spec, value,
                     concat(suggest(word, allowed), " With ", algorithm_name(algorithm),
                            " it is one of: ", joined(allowed, ", "), "."));
    }
    return word;
}

Json checked_number(const OptionSpec& spec, const Json& value) {
    const bool whole = spec.kind == OptionSpec::Kind::Whole;
    const double number = value.is_number() ? value.get<double>() : NAN;
    if (!(number >= spec.least && number <= spec.most) || (whole && number != std::floor(number))) {
        refuse_value(spec, value,
                     concat("It is a ", whole ? "whole " : "", "number from ", spec.least, " to ",
                            spec.most, "."));
    }
    if (spec.name == "max_bins" && number == 1) {
        refuse_value(spec, value, "One bin has no cut. Use at least 2, or 0 for every cut.");
    }
    return Json::parse(number_text(number));
}

bool is_map_of(const Json& value, auto holds) {
    return value.is_object() && std::all_of(value.begin(), value.end(), holds);
}

bool is_map_of_numbers(const OptionSpec& spec, const Json& value) {
    return is_map_of(
        value, [&](const Json& v) { return v.is_number() && v >= spec.least && v <= spec.most; });
}

// The value in the one spelling that the model stores.
Json checked(const OptionSpec& spec, const Json& value, Algorithm algorithm) {
    switch (spec.kind) {
    case OptionSpec::Kind::Word:
        return checked_word(spec, value, algorithm);
    case OptionSpec::Kind::Whole:
    case OptionSpec::Kind::Number:
        return checked_number(spec, value);
    case OptionSpec::Kind::Boolean:
        if (!value.is_boolean()) {
            refuse_value(spec, value, "It is true or false.");
        }
        break;
    case OptionSpec::Kind::ClassWeights:
        if (value.is_string() && lower_ascii(value.get<std::string>()) == "balanced") {
            return "balanced";
        }
        if (!is_map_of_numbers(spec, value)) {
            refuse_value(spec, value,
                         concat(R"(It is "balanced", or like {"rare": 10} with weights from )",
                                spec.least, " to ", spec.most, "."));
        }
        break;
    case OptionSpec::Kind::Costs:
        if (!is_map_of(value, [&](const Json& row) { return is_map_of_numbers(spec, row); })) {
            refuse_value(spec, value,
                         concat(R"(It is like {"actual": {"predicted": 5}} with costs from 0 to )",
                                spec.most, "."));
        }
        break;
    case OptionSpec::Kind::Directions:
        if (!is_map_of(value, [](const Json& v) {
                return v.is_number_integer() && std::abs(v.get<double>()) <= 1;
            })) {
            refuse_value(
                spec, value,
                R"(It is like {"income": 1, "debt": -1}: 1 for rising and -1 for falling.)");
        }
        break;
    case OptionSpec::Kind::Columns:
        if (!value.is_array() ||
            !std::all_of(value.begin(), value.end(), [](const Json& v) { return v.is_string(); })) {
            refuse_value(spec, value, R"(It is an array of column names, such as ["zip"].)");
        }
        break;
    }
    return value;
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

std::string take_column_options(std::string_view json, ColumnChoice& choice) {
    const Json given = parse_options(json);
    Json others = Json::object();
    std::set<std::string> taken;
    for (const auto& [key, value] : given.items()) {
        const std::string name = lower_ascii(key);
        const OptionSpec spec{.name = name, .kind = OptionSpec::Kind::Columns, .description = {}};
        if (!is_column_argument(name)) {
            others[key] = value;
        } else if (value.is_null()) {
            continue;
        } else if (!taken.insert(name).second) {
            refuse_repeated(name);
        } else if (name == "features") {
            choice.features = checked(spec, value, {}).get<std::vector<std::string>>();
        } else if (name == "exclude") {
            checked(spec, value, {}).get_to(choice.exclude);
        } else if (value.is_string()) {
            choice.weight = value.get<std::string>();
        } else {
            refuse_value(spec, value, "It is the name of a column.");
        }
    }
    return others.dump();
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
