// What must hold of every forest and boosted model.
#include <deque>
#include <numeric>

#include "core/base/processor.hpp"
#include "core/model/model_json.hpp"
#include "core/predict/shapley.hpp"
#include "core/render/view.hpp"
#include "support/property.hpp"

namespace dt::support {
namespace {

RC_GTEST_PROP(Ensemble, IsTheSameForAnyThreadsAndOrderOfRows, ()) {
    Random random = drawn_random();
    Sample sample = random_sample(random, mixed_shape(random));
    const Recipe recipe = logged(random_ensemble(random, sample));
    const std::string model = train(sample, recipe, 1);
    random.shuffle(sample.records);
    RC_ASSERT(train(sample, recipe, 3, 77) == model);
    RC_ASSERT(write_model(read_model(model)) == model);
}

RC_GTEST_PROP(Ensemble, IsTheSameWithoutWideVectors, ()) {
    Random random = drawn_random();
    const Sample sample = random_sample(random, mixed_shape(random));
    const Recipe recipe = logged(random_ensemble(random, sample));
    allows_wide_vectors = false;
    const std::string model = train(sample, recipe);
    allows_wide_vectors = true;
    RC_ASSERT(train(sample, recipe) == model);
}

// Here the threads share the columns of one tree.
TEST(Boosting, IsTheSameWhereThreadsShareATree) {
    Random random(5);
    const Sample sample =
        random_sample(random, {.fewest_rows = 140'000, .most_rows = 140'000, .most_classes = 3});
    ASSERT_GE(sample.types.size(), 3U);
    const Recipe recipe{"boosting", R"("trees": 2)"};
    allows_wide_vectors = false;
    const std::string model = train(sample, recipe, 1, 50'000);
    allows_wide_vectors = true;
    EXPECT_EQ(train(sample, recipe, 4, 50'000), model);
}

// The outputs and their Shapley values, from each tree as a model of its own.
RC_GTEST_PROP(Ensemble, CombinesWhatItsTreesSayAlone, ()) {
    Random random = drawn_random();
    const Sample sample = random_sample(random, mixed_shape(random));
    Classifier whole(train(sample, logged(random_ensemble(random, sample))));
    const Model& model = whole.model;
    std::deque<Model> trees;
    std::deque<Predictor> predictors;
    for (std::int64_t i = 0; i < std::ssize(model.trees); ++i) {
        predictors.emplace_back(trees.emplace_back(chosen_tree(model, i)));
    }
    const Shapley shapley(whole.predictor);
    for (int row = 0; row < 10; ++row) {
        Prediction& prediction = whole.given(sample.types, random_row(random, sample));
        std::vector<double> expected = model.base;
        expected.resize(model.is_boosted() ? expected.size()
                                           : std::max<std::size_t>(1, model.target.classes.size()));
        const double part = model.is_boosted() ? 1 : 1.0 / static_cast<double>(trees.size());
        double scale = 1e-12 + (model.is_boosted() ? std::abs(model.base[0]) : 0);
        for (std::size_t i = 0; i < trees.size(); ++i) {
            Prediction alone(predictors[i]);
            for (std::size_t input = 0;
                 const std::uint32_t feature : predictors[i].tested_features()) {
                alone.inputs[input++] = prediction.inputs[whole.predictor.input_of(feature)];
            }
            for (std::size_t label = 0; label < trees[i].target.classes.size(); ++label) {
                expected[label] += part * alone.probabilities()[label];
            }
            if (model.holds_numbers()) {
                expected[i % expected.size()] += part * alone.value();
            }
            for (const Node& node : trees[i].trees[0].nodes) {
                scale = std::max(scale, model.holds_numbers() ? std::abs(node.value) : 1);
            }
        }
        const std::span<const double> outputs = prediction.ensemble->outputs(prediction.inputs);
        for (std::uint32_t i = 0; i < expected.size(); ++i) {
            RC_ASSERT(std::abs(outputs[i] - expected[i]) <= 1e-12 * scale);
        }
        const auto last = static_cast<std::uint32_t>(model.target.classes.size() - 1);
        const auto [baseline, contributions] =
            shapley.of(prediction.inputs, only_if(!model.is_regression(), last));
        RC_ASSERT(std::abs(std::accumulate(contributions.begin(), contributions.end(), baseline) -
                           expected.back()) <= 1e-12 * scale + 1e-14);
    }
}

// y rises and falls with both x0 and x1, and a tenth of each is NULL.
Sample wavy_sample(Random& random, bool as_classes) {
    Sample sample{
        {Type::Double, Type::Integer, Type::Text}, {}, as_classes ? Type::Text : Type::Double};
    for (int row = 0; row < 600; ++row) {
        const double x0 = random.fraction();
        const auto x1 = static_cast<int>(random.below(20));
        const std::size_t kind = random.below(6);
        const double y = x0 + std::sin(12 * x0) - x1 / 20.0 +
                         std::cos(x1 + static_cast<double>(kind)) + random.fraction();
        sample.records.push_back({{random.one_in(10) ? Datum() : x0,
                                   random.one_in(10) ? Datum() : x1, concat("k", kind)},
                                  as_classes ? Datum(y > 0.5 ? "yes" : "no") : Datum(y)});
    }
    return sample;
}

// How often the prediction falls with x0, or rises with x1, on a dense grid.
std::size_t violations(const Sample& sample, const Recipe& recipe) {
    Classifier classifier(train(sample, recipe));
    std::size_t count = 0;
    for (const Datum& kind : {Datum("k0"), Datum("k3"), Datum()}) {
        const auto at = [&](int x0, int x1) {
            Prediction& prediction = classifier.given(
                sample.types, {x0 < 0 ? Datum() : x0 / 200.0, x1 < 0 ? Datum() : x1, kind});
            return sample.is_regression() ? prediction.value() : prediction.probabilities()[1];
        };
        for (int x0 = -1; x0 < 200; ++x0) {
            for (int x1 = -1; x1 < 20; ++x1) {
                count += x0 >= 0 && at(x0 + 1, x1) < at(x0, x1) ? 1 : 0;
                count += x1 >= 0 && at(x0, x1 + 1) > at(x0, x1) ? 1 : 0;
            }
        }
    }
    return count;
}

TEST(Boosting, KeepsMonotoneConstraints) {
    for (std::uint64_t seed = 0; seed < 6; ++seed) {
        Random random(seed);
        const Sample sample = wavy_sample(random, seed % 2 == 0);
        const Recipe recipe{"boosting", concat(R"("trees": 30, "min_leaf": 3, "l2": )", seed / 2)};
        EXPECT_GT(violations(sample, recipe), 100U);
        EXPECT_EQ(violations(sample, recipe.with(R"("monotone": {"x0": 1, "X1": -1})")), 0U);
    }
}

TEST(Boosting, StopsEarlyAtTheBestRound) {
    for (std::uint64_t seed = 0; seed < 4; ++seed) {
        Random random(seed);
        const Sample sample = wavy_sample(random, seed % 2 == 0);
        const auto with_rounds = [&](std::size_t rounds) {
            return read_model(
                train(sample,
                      {"boosting",
                       concat(R"("learning_rate": 0.5, "early_stopping": 5, "trees": )", rounds)}));
        };
        const Model stopped = with_rounds(300);
        const std::size_t best = stopped.trees.size();
        ASSERT_GT(best, 1U);
        ASSERT_LT(best, 100U);
        EXPECT_GT(with_rounds(best - 1).score->value, stopped.score->value);
        EXPECT_EQ(with_rounds(best).score->value, stopped.score->value);
        EXPECT_EQ(with_rounds(best + 4).trees.size(), best);
    }
}

} // namespace
} // namespace dt::support
