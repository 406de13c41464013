#include "core/render/onnx/inputs.hpp"

#include <algorithm>
#include <set>

#include "core/base/error.hpp"
#include "core/base/json_value.hpp"
#include "core/base/text.hpp"
#include "core/data/value.hpp"
#include "core/render/export/option_values.hpp"

namespace dt::onnx::writer {
namespace {

struct InputOptions {
    bool takes_all = false;
    std::set<std::string> not_null;
};

std::set<std::string> not_null_columns(const Model& model, const Json& value) {
    std::set<std::string> known;
    for (const Feature& feature : model.features) {
        known.insert(feature.name);
    }
    if (value.is_boolean()) {
        return value.get<bool>() ? known : std::set<std::string>();
    }
    if (!value.is_array() || !std::all_of(value.begin(), value.end(),
                                          [](const Json& item) { return item.is_string(); })) {
        refuse_option_value("not_null", value, "It is true, false or an array of features' names.");
    }
    std::set<std::string> named;
    for (const Json& item : value) {
        if (!known.contains(item.text())) {
            const std::vector<std::string> names(known.begin(), known.end());
            throw Error(Fault::UnknownColumn,
                        concat("option \"not_null\" names ", in_quotes(item.text()),
                               ", which is not a feature of the model"),
                        concat("Its features are ", quoted_list(names), "."));
        }
        named.insert(item.text());
    }
    return named;
}

InputOptions read_input_options(const Model& model, std::string_view json) {
    const Json given = parse_options(json);
    const std::vector<std::string> names = {"inputs", "not_null"};
    InputOptions options;
    for (const auto& [key, value] : given.items()) {
        const std::string name = known_option(key, names);
        if (value.is_null()) {
            continue;
        }
        if (name == "not_null") {
            options.not_null = not_null_columns(model, value);
            continue;
        }
        const std::string word = value.is_string() ? lower_ascii(value.text()) : "";
        if (word != "all" && word != "tested") {
            refuse_option_value(name, value, R"(It is "tested" or "all".)");
        }
        options.takes_all = word == "all";
    }
    return options;
}

// A model that tests nothing still takes a column, whose length is the number of rows.
std::vector<const Feature*> wanted_columns(const Model& model, bool takes_all) {
    const std::vector<bool> is_tested = tested_features_of(model);
    std::set<std::uint32_t> positions;
    for (std::size_t i = 0; const std::uint32_t column : whole_columns(model.features)) {
        if (is_tested[i++] || takes_all) {
            positions.insert(column);
        }
    }
    if (positions.empty() && !model.features.empty()) {
        positions.insert(0);
    }
    std::vector<const Feature*> columns(positions.size());
    std::ranges::transform(positions, columns.begin(),
                           [&](std::uint32_t position) { return &model.features[position]; });
    return columns;
}

ElementType element_type_of(Type type) {
    return is_textual(type)        ? ElementType::String
           : type == Type::Boolean ? ElementType::Bool
           : type == Type::Real    ? ElementType::Float
           : is_floating(type)     ? ElementType::Double
                                   : ElementType::Int64;
}

std::string describe_input(const Feature& feature, const ColumnInput& input) {
    JsonObject object;
    object.add("name", json_string(input.values)).add("type", json_string(type_name(feature.type)));
    if (!input.is_null.empty()) {
        object.add("is_null", json_string(input.is_null));
    }
    if (feature.accessor) {
        object.add("sql", json_string(feature.accessor->sql(feature.type)));
    }
    return object.text();
}

} // namespace

Inputs declare_inputs(Graph& graph, const Model& model, std::string_view options) {
    const InputOptions chosen = read_input_options(model, options);
    const std::vector<const Feature*> columns = wanted_columns(model, chosen.takes_all);
    Inputs inputs;
    // The columns come first, so that it is never one of them whose name must give way.
    for (const Feature* feature : columns) {
        inputs.columns[feature->name].values = graph.reserve(feature->name);
    }
    for (const Feature* feature : columns) {
        ColumnInput& input = inputs.columns[feature->name];
        inputs.ports.push_back({input.values, element_type_of(feature->type)});
        if (!is_floating(feature->type) && !chosen.not_null.contains(feature->name)) {
            input.is_null = graph.reserve(feature->name + "_is_null");
            inputs.ports.push_back({input.is_null, ElementType::Bool});
        }
    }
    if (columns.empty()) {
        inputs.ports.push_back({graph.reserve("rows"), ElementType::Double});
    }
    inputs.description = json_array(columns, [&](const Feature* feature) {
        return describe_input(*feature, inputs.columns[feature->name]);
    });
    return inputs;
}

std::int64_t input_integer(const Feature& feature, Key key) {
    constexpr std::int64_t days_from_1970_to_2000 = 10'957;
    constexpr std::int64_t microseconds_a_day = 86'400'000'000;
    const bool is_timestamp = feature.type == Type::Timestamp || feature.type == Type::Timestamptz;
    if ((feature.type != Type::Date && !is_timestamp) || key == lowest_key || key == highest_key) {
        return key;
    }
    const std::int64_t shift = days_from_1970_to_2000 * (is_timestamp ? microseconds_a_day : 1);
    if (key >= highest_key - shift) {
        throw Error(Fault::Unsupported,
                    concat("the model compares ", in_quotes(feature.name), " with ",
                           point_text(feature.type, {key}),
                           ", which is too late for an ONNX input of microseconds since 1970"),
                    "Train on infinity or NULL in place of timestamps after the year 294246.");
    }
    return key + shift;
}

} // namespace dt::onnx::writer
