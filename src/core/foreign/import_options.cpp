#include "core/foreign/import_options.hpp"

#include <algorithm>

#include "core/base/json_value.hpp"
#include "core/base/text.hpp"
#include "core/data/value.hpp"

namespace dt {
namespace {

const std::map<std::string, std::string_view> examples{
    {"best_iteration", "false"},
    {"categories", R"({"colour": ["blue", "green", "red"]})"},
    {"classes", R"(["no", "yes"])"},
    {"features", R"(["age", "colour"])"},
    {"target", R"("churn")"}};

[[noreturn]] void refuse_option(const std::string& name) {
    throw Error(Fault::InvalidArgument, concat("invalid value for option ", in_quotes(name)),
                concat("Write it like '{\"", name, "\": ", examples.at(name), "}'."));
}

[[noreturn]] void refuse_unknown_option(const std::string& name) {
    std::vector<std::string> names;
    names.reserve(examples.size());
    for (const auto& example : examples) {
        names.push_back(example.first);
    }
    throw Error(Fault::InvalidArgument, concat("unknown option ", in_quotes(name)),
                concat(suggest(name, names), " The options are ", joined(names, ", "), "."));
}

Labels labels_of_option(const std::string& name, const Json& value) {
    std::optional<Labels> labels = labels_in(value);
    if (!labels || labels->names.empty()) {
        refuse_option(name);
    }
    return std::move(*labels);
}

bool is_float(const Json& number) {
    return static_cast<float>(number.get<double>()) == number.get<double>();
}

bool is_spelled_as_float(const Json& number) {
    return number_text(static_cast<float>(number.get<double>())) ==
           number_text(number.get<double>());
}

void check_length(std::string_view option, std::size_t given, std::size_t needed) {
    if (given != needed) {
        throw Error(
            Fault::InvalidArgument,
            concat("option ", in_quotes(option), " names ", given, ", but the model has ", needed),
            needed == 0 ? "Leave it out, since the model predicts numbers."
                        : "Name them all, in the order that they had in training.");
    }
}

} // namespace

std::optional<Labels> labels_in(const Json& array) {
    if (!array.is_array()) {
        return std::nullopt;
    }
    const auto all_are = [&](auto kind) { return std::ranges::all_of(array, kind); };
    const auto is_bigint = [](const Json& item) {
        return item.is_number_integer() && (!item.is_number_unsigned() || item.get<Key>() >= 0);
    };
    Labels labels{all_are(&Json::is_string)    ? Type::Text
                  : all_are(&Json::is_boolean) ? Type::Boolean
                  : all_are(is_bigint)         ? Type::Integer
                                               : Type::Double,
                  {}};
    if (labels.type == Type::Double && !all_are(&Json::is_number)) {
        return std::nullopt;
    }
    if (labels.type == Type::Double && all_are(is_float) && !all_are(is_spelled_as_float)) {
        labels.type = Type::Real; // Python widened them, and so gave them more digits.
    }
    for (const Json& item : array) {
        labels.names.push_back(labels.type == Type::Text ? item.text()
                               : is_floating(labels.type)
                                   ? point_text(labels.type, {key_of(item.get<double>())})
                                   : item.dump());
    }
    return labels;
}

ImportOptions::ImportOptions(std::string_view json) {
    const Json given = parse_options(json);
    for (const auto& [name, value] : given.items()) {
        if (!examples.contains(name)) {
            refuse_unknown_option(name);
        }
        if (name == "classes" && value.is_array()) {
            classes = labels_of_option(name, value);
        } else if (name == "features" && value.is_array() &&
                   std::ranges::all_of(value, &Json::is_string)) {
            features = value.get<std::vector<std::string>>();
        } else if (name == "categories" && value.is_object()) {
            for (const auto& [feature, list] : value.items()) {
                categories.emplace(feature, labels_of_option(name, list));
            }
        } else if (name == "target" && value.is_string()) {
            target = value.text();
        } else if (name == "best_iteration" && value.is_boolean()) {
            best_iteration = value.get<bool>();
        } else if (!value.is_null()) {
            refuse_option(name);
        }
    }
}

void ImportOptions::apply_to(std::vector<ForeignFeature>& own) const {
    if (features) {
        check_length("features", features->size(), own.size());
    }
    std::vector<std::string> names;
    names.reserve(own.size());
    for (ForeignFeature& feature : own) {
        names.push_back(feature.name = features ? (*features)[names.size()] : feature.name);
    }
    for (const auto& [name, labels] : categories) {
        const auto found = std::ranges::find(own, name, &ForeignFeature::name);
        if (found == own.end()) {
            throw Error(Fault::UnknownColumn,
                        concat("option \"categories\" names ", in_quotes(name),
                               ", which is no feature of the model"),
                        suggest(name, names));
        }
        found->categories = labels;
    }
}

void ImportOptions::apply_to(Labels& own_classes) const {
    if (classes) {
        check_length("classes", classes->names.size(), own_classes.names.size());
        own_classes = *classes;
    }
}

} // namespace dt
