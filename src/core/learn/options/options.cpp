#include "core/learn/options/options.hpp"

#include <algorithm>
#include <cmath>

#include <nlohmann/json.hpp>

#include "core/base/json.hpp"
#include "core/base/limits.hpp"
#include "core/learn/options/option_table.hpp"

namespace dt {
namespace {

Algorithm algorithm_named(std::string_view name) {
    const std::string lower = lower_ascii(name);
    const auto names = algorithm_names();
    const auto found =
        std::find(names.begin(), names.end(), lower == "c45" || lower == "auto" ? "c4.5" : lower);
    if (found == names.end()) {
        const std::vector<std::string> all = algorithm_names(~0U);
        throw Error(Fault::InvalidArgument, concat("unknown algorithm ", in_quotes(name)),
                    concat(suggest(name, all), " The algorithms are ", joined(all, ", "), "."));
    }
    return static_cast<Algorithm>(found - names.begin());
}

const OptionSpec& spec_named(std::string_view name, Algorithm algorithm) {
    const std::string lower = lower_ascii(name);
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
    throw Error(Fault::InvalidArgument, concat("unknown option ", in_quotes(name)),
                suggest(name, applicable) + " The view decision_tree.options lists them all.");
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
        if ((choice.algorithms & only(algorithm)) != 0) {
            allowed.emplace_back(choice.text);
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
    case OptionSpec::Kind::Columns:
        if (!value.is_array() ||
            !std::all_of(value.begin(), value.end(), [](const Json& v) { return v.is_string(); })) {
            refuse_value(spec, value, R"(It is an array of column names, such as ["zip"].)");
        }
        break;
    }
    return value;
}

void fill_defaults(Json& values, Algorithm algorithm, const Json& worked_out) {
    for (const OptionSpec& spec : option_table()) {
        const bool has_what_it_needs =
            spec.needs_option.empty() || values.value(spec.needs_option, "") == spec.needs_word;
        if (values.contains(spec.name) && !has_what_it_needs) {
            throw Error(Fault::InvalidArgument,
                        concat("option ", in_quotes(spec.name), " applies only where ",
                               in_quotes(spec.needs_option), " is ", in_quotes(spec.needs_word)),
                        concat("Leave it out, or add \"", spec.needs_option, "\": \"",
                               spec.needs_word, "\"."));
        }
        if (!has_what_it_needs || (spec.algorithms & only(algorithm)) == 0) {
            continue;
        }
        // emplace keeps a value that is there already.
        if (worked_out.contains(spec.name)) {
            values.emplace(spec.name, worked_out.at(spec.name));
        }
        for (const Choice& choice : spec.defaults) {
            if ((choice.algorithms & only(algorithm)) != 0) {
                values.emplace(spec.name, Json::parse(choice.text));
            }
        }
    }
}

template <class Enum>
Enum word_of(const Json& values, std::string_view name, Algorithm algorithm) {
    const std::vector<Choice>& words = spec_named(name, algorithm).words;
    const auto chosen = std::find_if(words.begin(), words.end(), [&](const Choice& word) {
        return word.text == values.at(name).get_ref<const std::string&>();
    });
    return static_cast<Enum>(chosen - words.begin());
}

template <class T>
std::optional<T> if_given(const Json& values, std::string_view name) {
    return values.contains(name) ? std::optional(values.at(name).get<T>()) : std::nullopt;
}

} // namespace

std::string_view algorithm_name(Algorithm algorithm) {
    return algorithm_names()[static_cast<std::size_t>(algorithm)];
}

GivenOptions::GivenOptions(std::string_view name, std::string_view json)
    : algorithm(algorithm_named(name)) {
    const Json given = parse_json(json, Fault::InvalidArgument, "invalid options");
    if (!given.is_object()) {
        throw Error(Fault::InvalidArgument, "options must be a JSON object",
                    R"(Write them like '{"max_depth": 3}'.)");
    }
    Json values = Json::object();
    for (const auto& [key, value] : given.items()) {
        const OptionSpec& spec = spec_named(key, algorithm);
        if (!value.is_null() &&
            !values.emplace(spec.name, checked(spec, value, algorithm)).second) {
            throw Error(Fault::InvalidArgument,
                        concat("option ", in_quotes(spec.name), " is given twice"),
                        "Names of options ignore case; keep one.");
        }
    }
    json_ = values.dump();
    if (values.contains("task")) {
        task = word_of<Task>(values, "task", algorithm);
    }
    max_bins = if_given<std::size_t>(values, "max_bins");
    categorical = values.value("categorical", categorical);
    ordered = values.value("ordered", ordered);
}

Options GivenOptions::resolve(Task /*actual_task*/, bool large) const {
    Json values = Json::parse(json_);
    fill_defaults(values, algorithm,
                  {{"task", "classification"},
                   {"subtree_raising", !large},
                   {"max_bins", large ? limits::bins : 0}});
    values.emplace("min_split", Json::parse(number_text(2 * values["min_leaf"].get<double>())));

    Options options;
    options.algorithm = algorithm;
    options.criterion = word_of<Criterion>(values, "criterion", algorithm);
    options.max_depth = values.value("max_depth", limits::depth);
    options.max_leaves = if_given<std::size_t>(values, "max_leaves");
    options.min_leaf = values["min_leaf"];
    options.min_split = values["min_split"];
    options.min_gain = values["min_gain"];
    options.categories = word_of<Categories>(values, "categories", algorithm);
    options.threshold = word_of<ThresholdRule>(values, "threshold", algorithm);
    options.missing = word_of<Missing>(values, "missing", algorithm);
    options.refuses_unseen = values["unseen"] == "error";
    options.prune = word_of<Prune>(values, "prune", algorithm);
    options.prune_confidence = values.value("prune_confidence", 0.0);
    options.subtree_raising = values.value("subtree_raising", false);
    options.json = values.dump();
    return options;
}

} // namespace dt
