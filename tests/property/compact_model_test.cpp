// An ensemble's compact form, its masks and its vectors, each against the plain path.
#include "core/base/processor.hpp"
#include "core/predict/compiled_model.hpp"
#include "core/predict/shapley.hpp"
#include "core/render/view.hpp"
#include "support/property.hpp"

namespace dt::support {
namespace {

std::vector<double> outputs_of(Prediction& prediction, const std::vector<Input>& inputs) {
    const std::span<const double> outputs = prediction.ensemble.value().outputs(inputs);
    return {outputs.begin(), outputs.end()};
}

// Each tree alone goes through the walk that Shapley's own formula is tested against.
void check_against_single_trees(const Classifier& whole, const std::vector<Input>& inputs,
                                std::optional<std::uint32_t> label, const Attribution& found) {
    const Model& model = whole.model;
    std::vector<double> expected(model.features.size());
    double scale = 1e-12;
    const std::size_t stride = std::max<std::size_t>(1, model.base.size());
    for (std::size_t i = stride - 1; i < model.trees.size(); i += stride) {
        const Model tree = chosen_tree(model, static_cast<std::int64_t>(i));
        const Predictor predictor(tree);
        std::vector<Input> own;
        for (const std::uint32_t feature : predictor.tested_features()) {
            own.push_back(inputs[whole.predictor.input_of(feature)]);
        }
        const Attribution alone =
            Shapley(predictor).of(own, model.is_boosted() ? std::nullopt : label);
        for (std::size_t feature = 0; feature < expected.size(); ++feature) {
            expected[feature] += alone.contributions[feature] /
                                 static_cast<double>(model.is_boosted() ? 1 : model.trees.size());
        }
        for (const Node& node : tree.trees[0].nodes) {
            scale = std::max(scale, model.holds_numbers() ? std::abs(node.value) : 1);
        }
    }
    for (std::size_t feature = 0; feature < expected.size(); ++feature) {
        EXPECT_NEAR(found.contributions[feature], expected[feature], 1e-12 * scale);
    }
}

void check_compact_form(const std::string& json, const Sample& sample, Random& random) {
    Classifier whole(json);
    const std::string bytes = model_jsonb(json);
    const SharedModel compact =
        ModelCompiler(Jsonb(bytes), 0, ModelCompiler::Form::Compact).finish();
    ASSERT_TRUE(compact->model.trees.empty());
    Prediction prediction(compact->predictor);
    const Shapley shapley(compact->predictor);
    const auto label = only_if(!sample.is_regression(),
                               static_cast<std::uint32_t>(whole.model.target.classes.size() - 1));

    // Both begin by walking. Masks take over after fewer rows than the inputs have values.
    const std::vector<Input> first = whole.given(sample.types, random_row(random, sample)).inputs;
    for (const std::size_t values : compact->predictor.packed_trees().value_counts()) {
        for (std::size_t i = 0; i < values; ++i) {
            outputs_of(prediction, first);
        }
    }
    for (int row = 0; row < 6; ++row) {
        const std::vector<Input> inputs =
            whole.given(sample.types, random_row(random, sample)).inputs;
        const Predictor fresh(whole.model);
        Prediction walking(fresh);
        const std::vector<double> walked = outputs_of(walking, inputs);
        const Attribution found = shapley.of(inputs, label);
        check_against_single_trees(whole, inputs, label, found);
        for (const bool wide : {false, true}) {
            allows_wide_vectors = wide;
            EXPECT_EQ(outputs_of(prediction, inputs), walked);
            EXPECT_EQ(shapley.of(inputs, label).contributions, found.contributions);
        }
    }
}

TEST(CompactEnsemble, PredictsAndExplainsAsItsTreesDo) {
    for (std::uint64_t seed = 0; seed < 100; ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        const Sample sample = random_sample(random, mixed_shape(random));
        check_compact_form(train(sample, random_ensemble(random, sample)), sample, random);
    }
}

// Paths of the forest test more than eight columns, and the boosted trees fill several vectors.
TEST(CompactEnsemble, ServesLongPathsAndManyTrees) {
    Random random(7);
    Sample sample{std::vector(20, Type::Double), {}, Type::Text};
    for (int row = 0; row < 1'000; ++row) {
        Record& record = sample.records.emplace_back(Record{{}, concat("c", random.below(3))});
        for (std::size_t column = 0; column < sample.types.size(); ++column) {
            record.values.push_back(random.one_in(10) ? Datum() : random.fraction());
        }
    }
    check_compact_form(train(sample, {"forest", R"("trees": 3)"}), sample, random);
    check_compact_form(train(sample, {"boosting", R"("trees": 30)"}), sample, random);
}

} // namespace
} // namespace dt::support
