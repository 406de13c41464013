// A model, as save and every prediction take it.
#include <cmath>
#include <numeric>

#include "abi/interchange.h"
#include "abi/predict.h"
#include "core/base/json.hpp"
#include "core/data/dictionary.hpp"
#include "core/model/model_json.hpp"
#include "core/render/formats.hpp"
#include "fuzz/target.hpp"
#include "support/exercise.hpp"

namespace dt::fuzz {
namespace {

using support::Datum;

// Only a long table gives an interval trees, and all of them would not fit in an input.
std::string model_with_interval_trees(Random& random) {
    Model trained = read_model(
        train(support::fanning_sample(random), {"cart", R"("max_depth": 1, "interval": 0.8)"}));
    std::vector<Tree>& trees = trained.interval.value().trees;
    require(trees.size() >= 2, "the seed's interval has too few trees");
    trees.resize(2);
    trained.summaries.clear();
    return write_model(trained);
}

Seeds seeds_with_losses_and_intervals(Random& random) {
    constexpr support::Shape shape{
        .fewest_rows = 25, .most_rows = 40, .most_columns = 3, .most_values = 6};
    Seeds models{model_with_interval_trees(random)};
    const auto add = [&](const auto& draw, const auto&... more) {
        // scripts/fuzz cuts off a longer input, which is then not even JSON.
        constexpr std::size_t longest = 8192;
        std::string json;
        while (json.empty() || json.size() > longest) {
            const support::Exercise exercise = draw(random, shape, more...);
            json = train(exercise.sample, exercise.recipe);
        }
        require(use_model(json), "training gave a damaged model");
        models.push_back(std::move(json));
    };
    for (int i = 0; i < 3; ++i) {
        for (const std::string_view loss : support::other_losses) {
            add(support::boosting_exercise, loss);
        }
    }
    for (int i = 0; i < 8; ++i) {
        add(support::rate_tree_exercise);
        add(support::isolation_exercise);
        add(support::interval_exercise);
    }
    return models;
}

Seeds seeds(Random& random) {
    Seeds models;
    for (int i = 0; i < 120; ++i) {
        const support::Sample sample = support::random_sample(
            random, {.fewest_rows = 10, .most_rows = 25, .most_columns = 3, .most_values = 6});
        models.push_back(train(sample, i % 4 == 0 ? random_ensemble(random, sample)
                                                  : random_recipe(random, sample)));
    }
    for (std::size_t i = 0; i < 60; ++i) {
        Model trained = read_model(models[i]);
        give_accessors(trained.features, random);
        models.push_back(write_model(trained));
        require(use_model(models.back()), "a seed with accessors is damaged");
    }
    std::ranges::move(seeds_with_losses_and_intervals(random), std::back_inserter(models));
    return models;
}

// As the planner's twins read a row.
void walk(dt_model* model, const std::vector<dt_value>& values) {
    std::vector<dt_place> places;
    std::vector<dt_field> fields;
    for (const dt_value& value : values) {
        places.push_back({places.size(), value.type,
                          value.type == DT_INTEGER || value.type == DT_DOUBLE, false});
        fields.push_back({value.bits, value.is_null});
    }
    Owned<dt_walk> walk;
    if (!succeeded(dt_walk_create(model, places.data(), &walk.object)) || walk.object == nullptr) {
        return;
    }
    const std::uint32_t* inputs = nullptr;
    std::vector<dt_value> first(dt_walk_first_inputs(walk.object, &inputs));
    for (std::size_t i = 0; i < first.size(); ++i) {
        first[i] = values.at(inputs[i]);
    }
    int wanted = 0;
    bool goes_on = succeeded(dt_walk_start(walk.object, fields.data(), first.data(), &wanted));
    while (goes_on && wanted >= 0) {
        goes_on = succeeded(dt_walk_on(walk.object, &values.at(wanted), &wanted));
    }
    if (std::size_t label = 0; goes_on && wanted == DT_WALK_ARRIVED) {
        succeeded(dt_predict_label(model, &label));
    }
}

void predict_some_rows(dt_model* model, Random& random) {
    const dt_model_info& info = *dt_model_describe(model);
    for (int row = 0; row < 3; ++row) {
        std::vector<Datum> data(info.input_count);
        std::vector<dt_value> values;
        for (std::size_t i = 0; i < info.input_count; ++i) {
            const auto type = static_cast<Type>(info.inputs[i].type);
            if (!random.one_in(3)) {
                data[i] = support::nth_value(type, random.below(type == Type::Boolean ? 2 : 9));
            }
            values.push_back({info.inputs[i].type, data[i].is_null, data[i].bits,
                              data[i].text.data(), data[i].text.size()});
        }
        predict_all(model, values);
        walk(model, values);
    }
}

void list_and_export(const dt_model* model, Random& random) {
    const dt_strings columns = dt_model_describe(model)->feature_names;
    for (const auto list :
         {dt_model_nodes, dt_model_pruning_path, dt_model_importance, dt_model_features}) {
        Owned<dt_result_set> rows;
        succeeded(list(model, &rows.object));
    }
    Owned<dt_result_set> rules;
    succeeded(dt_model_rules(model, columns, &rules.object));
    Owned<dt_file> file;
    dt_bytes bytes{};
    succeeded(dt_export_onnx(model, "{}", &file.object, &bytes));
    for (const std::string& format : export_formats()) {
        if (format == "html" && !random.one_in(8)) {
            continue; // it is slow, and only wraps the model
        }
        const char* options = random.pick(
            std::array{"{}", R"({"tree": 0})", R"({"tree": 0})", R"({"max_depth": 1, "tree": 0})"});
        if (Owned<dt_result_set> text;
            succeeded(dt_model_export(model, columns, format.c_str(), options, &text.object))) {
            require(format != "nested" || is_json(dt_result_set_cell(text.object, 0, 0)),
                    "the nested export is not JSON");
        }
    }
    Owned<dt_result_set> portable;
    const std::string dialect =
        JsonObject()
            .add("dialect", json_string(random.pick(std::array{"standard", "sqlite", "duckdb"})))
            .text();
    succeeded(dt_model_export(model, columns, "sql", dialect.c_str(), &portable.object));
    if (const dt_strings classes = dt_model_describe(model)->classes; classes.count > 0) {
        const std::string options = JsonObject().add("class", json_string(*classes.items)).text();
        Owned<dt_result_set> text;
        succeeded(dt_model_export(model, columns, "sql", options.c_str(), &text.object));
    }
}

} // namespace

void predict_all(dt_model* model, const std::vector<dt_value>& values) {
    if (!succeeded(dt_model_take_row(model, values.data()))) {
        return;
    }
    const std::size_t classes = dt_model_describe(model)->classes.count;
    if (std::size_t label = 0; succeeded(dt_predict_label(model, &label))) {
        require(label < classes, "the predicted class does not exist");
    }
    if (const double* shares = nullptr; succeeded(dt_predict_probabilities(model, &shares))) {
        require(std::abs(std::accumulate(shares, shares + classes, 0.0) - 1) < 1e-6,
                "the probabilities do not add up to 1");
    }
    if (double value = 0; succeeded(dt_predict_value(model, &value))) {
        require(std::isfinite(value), "the predicted number is not finite");
    }
    if (double score = 0; succeeded(dt_predict_anomaly(model, &score))) {
        require(std::isfinite(score) && score > 0, "the anomaly score is not a positive number");
    }
    if (std::array<double, 3> range{}; succeeded(dt_predict_interval(model, range.data()))) {
        const auto [low, value, high] = range;
        require(std::isfinite(low) && std::isfinite(high), "the interval is not finite");
        require(low <= value && value <= high, "the interval does not hold the prediction");
    }
    std::int32_t leaf = 0;
    succeeded(dt_predict_leaf(model, &leaf));
    if (Owned<dt_result_set> json; succeeded(dt_explain(model, values.data(), &json.object))) {
        require(is_json(dt_result_set_cell(json.object, 0, 0)), "the explanation is not JSON");
    }
}

bool use_model(const std::string& json) {
    Owned<dt_model> model;
    if (!succeeded(dt_model_read(json.c_str(), &model.object))) {
        return false;
    }
    Random random(hash_of(json));
    predict_some_rows(model.object, random);
    list_and_export(model.object, random);
    return true;
}

const Target model{"model", seeds, [](const std::string& json) { use_model(json); }};

} // namespace dt::fuzz
