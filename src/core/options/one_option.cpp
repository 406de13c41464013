#include "core/options/one_option.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <set>

#include "core/base/json_value.hpp"

namespace dt {
namespace {

// These are arguments of fit, which only fit_agg takes among its options.
constexpr std::array<std::string_view, 3> column_arguments = {"features", "exclude", "weight"};

bool is_column_argument(std::string_view name) {
    return std::ranges::find(column_arguments, name) != column_arguments.end();
}

[[noreturn]] void refuse_value(const OptionSpec& spec, const Json& value, const std::string& hint) {
    throw Error(
        Fault::InvalidArgument,
        concat("invalid value ", clipped(value.dump(), 100), " for option ", in_quotes(spec.name)),
        hint);
}

// What scikit-learn, LightGBM and XGBoost call our options, where the spelling gives no clue.
std::string_view our_name_for(std::string_view name) {
    const std::map<std::string_view, std::string_view> synonyms = {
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
        {"colsample_bynode", "node_feature_fraction"},
        {"extra_trees", "random_thresholds"},
        {"reg_lambda", "l2"},
        {"eta", "learning_rate"},
    };
    return synonyms.contains(name) ? synonyms.at(name) : name;
}

Json checked_word(const OptionSpec& spec, const Json& value, Algorithm algorithm) {
    const std::string word = value.is_string() ? lower_ascii(value.get<std::string>()) : "";
    std::vector<std::string> allowed;
    for (const Choice& choice : spec.words) {
        if (choice.suits(algorithm)) {
            allowed.emplace_back(choice.text);
        }
    }
    const auto chosen = std::ranges::find(spec.words, word, &Choice::text);
    if (chosen == spec.words.end()) {
        refuse_value(spec, value,
                     concat(suggest(word, allowed), " With ", algorithm_name(algorithm),
                            " it is one of: ", joined(allowed, ", "), "."));
    }
    if (!chosen->suits(algorithm)) {
        throw Error(Fault::InvalidArgument,
                    concat("option ", in_quotes(spec.name), " set to ", in_quotes(word),
                           " does not apply to ", algorithm_name(algorithm)),
                    concat("Set it to one of: ", joined(allowed, ", "), ". Or use one of: ",
                           joined(algorithm_names(chosen->algorithms & spec.algorithms), ", "),
                           "."));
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
    return value.is_object() &&
           std::ranges::all_of(value.items(), holds, &Json::Object::value_type::second);
}

bool is_map_of_numbers(const OptionSpec& spec, const Json& value) {
    return is_map_of(value, [&](const Json& v) {
        return v.is_number() && v.get<double>() >= spec.least && v.get<double>() <= spec.most;
    });
}

} // namespace

void refuse_repeated(std::string_view name) {
    throw Error(Fault::InvalidArgument, concat("option ", in_quotes(name), " is given twice"),
                "Names of options ignore case; keep one.");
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
        if ((spec.algorithms & only(algorithm)) != 0) {
            if (spec.name == lower) {
                return spec;
            }
            applicable.emplace_back(spec.name);
        } else if (spec.name == lower) {
            throw Error(Fault::InvalidArgument,
                        concat("option ", in_quotes(lower), " does not apply to ",
                               algorithm_name(algorithm)),
                        concat("Leave it out, or use one of: ",
                               joined(algorithm_names(spec.algorithms), ", "), "."));
        }
    }
    applicable.insert(applicable.end(), column_arguments.begin(), column_arguments.end());
    throw Error(Fault::InvalidArgument, concat("unknown option ", in_quotes(name)),
                suggest(our_name_for(lower), applicable) +
                    " The view decision_tree.options lists them all.");
}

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
    case OptionSpec::Kind::Class:
        if (value.is_structured()) {
            refuse_value(spec, value, "It is one of the target's classes.");
        }
        return value.is_string() ? value : Json(value.dump());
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
    case OptionSpec::Kind::Column:
        if (!value.is_string()) {
            refuse_value(spec, value,
                         "It is the name of one column. Join several into one in a query.");
        }
        break;
    case OptionSpec::Kind::ColumnsOrAll:
        if (value.is_boolean()) {
            break;
        }
        [[fallthrough]];
    case OptionSpec::Kind::Columns:
        if (!value.is_array() ||
            !std::all_of(value.begin(), value.end(), [](const Json& v) { return v.is_string(); })) {
            refuse_value(spec, value,
                         concat("It is ", spec.kind == OptionSpec::Kind::Columns ? "" : "true, or ",
                                R"(an array of column names, such as ["zip"].)"));
        }
        break;
    }
    return value;
}

Expansion expansion_in(std::string_view json) {
    const OptionSpec spec{
        .name = "expand", .kind = OptionSpec::Kind::ColumnsOrAll, .description = {}};
    const Json given = parse_options(json);
    Expansion expansion;
    for (const auto& [key, value] : given.items()) {
        if (lower_ascii(key) == spec.name && !value.is_null()) {
            expansion.is_all = checked(spec, value, {}).is_boolean() && value.get<bool>();
            expansion.columns =
                value.is_array() ? value.get<std::vector<std::string>>() : expansion.columns;
        }
    }
    return expansion;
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

} // namespace dt
