// A model is user input: whatever read_model() accepts must be safe to use.
#include <array>
#include <numeric>

#include "core/base/json.hpp"
#include "core/model/model_json.hpp"
#include "core/render/explanation.hpp"
#include "core/render/formats.hpp"
#include "core/render/onnx/export_onnx.hpp"
#include "support/damage.hpp"
#include "support/property.hpp"
#include "support/refusal.hpp"

namespace dt::support {
namespace {

void use(const std::string& json, const Sample& sample, Random& random) {
    Classifier classifier(json);
    const Model& model = classifier.model;
    const bool is_tree = model.rules.empty();
    const std::size_t ends = is_tree ? model.trees.front().nodes.size() : model.rules.size();
    const std::vector<std::string> columns(model.features.size(), "x");
    RC_ASSERT((model.is_ensemble() || list_rules(model, columns).rows() >= model.leaves()));
    const auto exported = [&](const char* format, const char* options = R"({"tree": 0})") {
        return export_model(classifier.predictor, columns, format, options);
    };
    for (const std::string& format : export_formats()) {
        RC_ASSERT(((format == "nested" && !is_tree) || !exported(format.c_str()).empty()));
    }
    RC_ASSERT(!export_onnx(classifier.predictor, "{}").empty());
    RC_ASSERT(read_model(write_model(model)).leaves() == model.leaves());
    const Refusal standard = refusal_of([&] { exported("sql", R"({"dialect": "standard"})"); });
    RC_ASSERT((!standard.fault || standard.fault == Fault::Unsupported));
    if (model.is_ensemble()) {
        RC_ASSERT(!exported("sql", "{}").empty());
    } else if (is_tree) {
        RC_ASSERT(list_nodes(model).rows() == ends);
        RC_ASSERT(list_pruning_path(model).rows() > 0U);
        RC_ASSERT(!exported("text", R"({"max_depth": 2})").empty());
        RC_ASSERT(is_json(exported("nested")));
    }

    for (int row = 0; row < 5; ++row) {
        std::vector<Datum> values = random.pick(sample.records).values;
        values[random.below(values.size())] = {};
        const Refusal refusal = refusal_of([&] {
            Prediction& prediction = classifier.given(sample.types, values);
            RC_ASSERT((model.is_ensemble() || prediction.leaf() < ends));
            std::vector<Value> inputs;
            for (const std::uint32_t tested : classifier.predictor.tested_features()) {
                const std::uint32_t feature = classifier.predictor.whole_column(tested);
                inputs.push_back(values.at(feature).as(sample.types.at(feature)));
            }
            RC_ASSERT(is_json(Explainer(classifier.predictor).explain(inputs)));
            if (model.is_regression()) {
                RC_ASSERT(std::isfinite(prediction.value()));
                return;
            }
            const std::span<const double> shares = prediction.probabilities();
            RC_ASSERT(std::abs(std::accumulate(shares.begin(), shares.end(), 0.0) - 1) < 1e-8);
            RC_ASSERT(prediction.label() < model.target.classes.size());
        });
        // A feature whose type has changed may refuse the row's value.
        RC_ASSERT((!refusal.fault.has_value() || refusal.fault == Fault::InvalidValue));
    }
}

RC_GTEST_PROP(DamagedModel, IsRefusedByNameOrSafeToUse, ()) {
    Random random = drawn_random();
    const Sample sample = random_sample(
        random, {.fewest_rows = 15, .most_rows = 30, .most_columns = 3, .most_values = 5});
    const nlohmann::json model = nlohmann::json::parse(
        train(sample, logged(random.one_in(4) ? random_ensemble(random, sample)
                                              : random_recipe(random, sample))));
    for (int attempt = 0; attempt < 30; ++attempt) {
        nlohmann::json mutant = model;
        for (std::size_t left = random.between(1, 2); left > 0; --left) {
            damage(random, mutant);
        }
        const std::string json = mutant.dump();
        RC_LOG() << json << '\n';
        const Refusal refusal = refusal_of([&] { read_model(json); });
        if (!refusal.fault) {
            use(json, sample, random);
        } else if (refusal.fault == Fault::Unsupported) {
            RC_ASSERT(refusal.message.starts_with("the model has format "));
        } else {
            RC_ASSERT(refusal.message.starts_with("damaged model: "));
            RC_ASSERT(static_cast<int>(*refusal.fault) == static_cast<int>(Fault::DamagedModel));
        }
    }
}

} // namespace
} // namespace dt::support
