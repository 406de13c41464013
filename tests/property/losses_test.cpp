// What must hold of models with a loss or an interval, and of isolation forests.
#include <cmath>

#include "core/model/model_json.hpp"
#include "support/exercise.hpp"
#include "support/property.hpp"

namespace dt::support {
namespace {

// Most tables are small, and some are big enough for threads to share the work.
Shape shape_with_rows(Random& random, std::size_t fewest) {
    return random.one_in(50) ? Shape{.fewest_rows = 1500, .most_rows = 1500, .most_columns = 3}
                             : Shape{.fewest_rows = fewest, .most_rows = 130};
}

// Returns the model, which other threads, batches and another order of the rows must give too.
std::string reproducible_model(Random& random, Exercise exercise) {
    const Recipe recipe = logged(exercise.recipe);
    std::string model = train(exercise.sample, recipe, 1);
    random.shuffle(exercise.sample.records);
    const std::size_t threads = random.between(2, 5);
    RC_ASSERT(train(exercise.sample, recipe, threads, random.between(20, 200)) == model);
    RC_ASSERT(write_model(read_model(model)) == model);
    return model;
}

std::vector<double> some_predictions(Random& random, const Sample& sample,
                                     const std::string& model) {
    Classifier classifier(model);
    std::vector<double> values;
    for (int row = 0; row < 40; ++row) {
        const std::vector<Datum> inputs =
            row % 2 == 0 ? random_row(random, sample) : random.pick(sample.records).values;
        values.push_back(classifier.given(sample.types, inputs).value());
    }
    return values;
}

void check_boosted(std::string_view loss, Link link) {
    Random random = drawn_random();
    const Exercise exercise = boosting_exercise(random, shape_with_rows(random, 1), loss);
    const std::string json = reproducible_model(random, exercise);
    const Model model = read_model(json);
    RC_ASSERT(std::string(model.target.loss.name()) == std::string(loss));
    RC_ASSERT(static_cast<int>(model.link) == static_cast<int>(link));
    RC_ASSERT(model.target.exposure.has_value() == exercise.sample.exposed);
    for (const double value : some_predictions(random, exercise.sample, json)) {
        RC_ASSERT(std::isfinite(value));
        RC_ASSERT((link != Link::Log || value > 0));
    }
}

RC_GTEST_PROP(BoostedLoss, AbsoluteIsReproducibleAndFinite, ()) {
    check_boosted("absolute", Link::Identity);
}

RC_GTEST_PROP(BoostedLoss, HuberIsReproducibleAndFinite, ()) {
    check_boosted("huber", Link::Identity);
}

RC_GTEST_PROP(BoostedLoss, QuantileIsReproducibleAndFinite, ()) {
    check_boosted("quantile", Link::Identity);
}

RC_GTEST_PROP(BoostedLoss, PoissonIsReproducibleAndPositive, ()) {
    check_boosted("poisson", Link::Log);
}

RC_GTEST_PROP(BoostedLoss, GammaIsReproducibleAndPositive, ()) {
    check_boosted("gamma", Link::Log);
}

RC_GTEST_PROP(BoostedLoss, TweedieIsReproducibleAndPositive, ()) {
    check_boosted("tweedie", Link::Log);
}

// A group without events pulls its margin down in every round, far past what e can be raised to.
TEST(BoostedLoss, StaysPositiveWhereAGroupHasNoEvents) {
    Sample sample{{Type::Boolean}, {}, Type::Double};
    for (int row = 0; row < 40; ++row) {
        sample.records.push_back({{row % 2}, row % 2 * 3.0});
    }
    for (const char* loss : {R"("loss": "poisson")", R"("loss": "tweedie", "power": 1.99)"}) {
        Classifier classifier(
            train(sample, Recipe{"boosting", loss}.with(
                              R"("trees": 1000, "learning_rate": 1, "l2": 0, "min_leaf": 1)")));
        const double without_events = classifier.given(sample.types, {0}).value();
        EXPECT_GT(without_events, 0) << loss;
        EXPECT_LT(without_events, 1e-3) << loss;
        EXPECT_NEAR(classifier.given(sample.types, {1}).value(), 3, 1e-3) << loss;
    }
}

RC_GTEST_PROP(RateTree, IsReproducibleAndPositive, ()) {
    Random random = drawn_random();
    const Exercise exercise = rate_tree_exercise(random, shape_with_rows(random, 1));
    const std::string model = reproducible_model(random, exercise);
    RC_ASSERT(read_model(model).has_rates());
    for (const double rate : some_predictions(random, exercise.sample, model)) {
        RC_ASSERT(std::isfinite(rate));
        RC_ASSERT(rate > 0.0);
    }
}

RC_GTEST_PROP(Isolation, IsReproducibleAndScoresBetweenZeroAndOne, ()) {
    Random random = drawn_random();
    const Exercise exercise = isolation_exercise(random, shape_with_rows(random, 2));
    const std::string model = reproducible_model(random, exercise);
    for (const double score : some_predictions(random, exercise.sample, model)) {
        RC_ASSERT(score > 0.0);
        RC_ASSERT(score <= 1.0);
    }
}

RC_GTEST_PROP(Interval, IsReproducibleAndHoldsThePrediction, ()) {
    Random random = drawn_random();
    const Exercise exercise = interval_exercise(random, shape_with_rows(random, 25));
    const Sample& sample = exercise.sample;
    Classifier classifier(reproducible_model(random, exercise));
    for (int row = 0; row < 30; ++row) {
        const auto [low, value, high] =
            classifier.given(sample.types, random_row(random, sample)).range();
        RC_ASSERT(std::isfinite(high - low));
        RC_ASSERT(low <= value);
        RC_ASSERT(value <= high);
    }
}

// Few random tables are long enough for the interval to get trees of its own.
TEST(Interval, IsReproducibleWithTreesOfItsOwn) {
    Random random(1);
    Sample sample = fanning_sample(random);
    const Recipe recipe{"cart", R"("max_depth": 1, "interval": 0.8)"};
    const std::string model = train(sample, recipe);
    random.shuffle(sample.records);
    EXPECT_EQ(train(sample, recipe, 3, 77), model);
    EXPECT_EQ(write_model(read_model(model)), model);

    // Both values reach the same leaf, and the noise at the second is 16 times as large.
    Classifier classifier(model);
    const Prediction::Range calm = classifier.given(sample.types, {0.11}).range();
    const Prediction::Range noisy = classifier.given(sample.types, {0.44}).range();
    EXPECT_EQ(calm.value, noisy.value);
    EXPECT_GT(noisy.high - noisy.low, 3 * (calm.high - calm.low));
}

} // namespace
} // namespace dt::support
