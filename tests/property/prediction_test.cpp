// What must hold of a prediction, whatever the model and the row.
#include <algorithm>

#include "core/predict/direct_walk.hpp"
#include "support/naive.hpp"
#include "support/property.hpp"

namespace dt::support {
namespace {

RC_GTEST_PROP(Prediction, GivesProbabilitiesThatSumToOneAndTheCheapestLabel, ()) {
    Random random = drawn_random();
    const Sample sample = random_sample(random, {.numbers = false});
    Classifier classifier(train(sample, logged(random_recipe(random, sample))));
    const Model& model = classifier.model;
    for (std::size_t row = 0; row < 30; ++row) {
        Prediction& prediction = classifier.given(sample.types, random_row(random, sample));
        const std::uint32_t label = prediction.label();
        const std::span<const double> given = prediction.probabilities();
        const naive::Counts shares(given.begin(), given.end());
        RC_ASSERT(std::abs(naive::total(shares) - 1) < 1e-12);
        RC_ASSERT(std::ranges::min(shares) >= 0.0);
        if (model.rules.empty()) {
            const std::vector<double> costs = naive::expected_costs(model.decision, shares);
            RC_ASSERT(costs[label] <= std::ranges::min(costs) + 1e-8 * std::ranges::max(costs));
        } else {
            RC_ASSERT(label == model.rules.at(prediction.leaf()).label);
        }
    }
}

RC_GTEST_PROP(Prediction, GivesNumbersWithinTheRangeOfTheTarget, ()) {
    Random random = drawn_random();
    Sample sample = random_sample(random);
    while (!sample.is_regression()) {
        sample = random_sample(random);
    }
    const auto [lowest, highest] = std::ranges::minmax(
        sample.records, {}, [](const Record& record) { return record.target.number(); });
    const double low = lowest.target.number();
    const double high = highest.target.number();
    const double slack = 1e-9 * (high - low) + 1e-14 * std::abs(high);
    Classifier classifier(train(sample, logged(random_recipe(random, sample))));
    for (std::size_t row = 0; row < 30; ++row) {
        const double value = classifier.given(sample.types, random_row(random, sample)).value();
        RC_ASSERT(value >= low - slack);
        RC_ASSERT(value <= high + slack);
    }
}

// Drives a DirectWalk as the host does. Returns no_node where it gives up.
NodeId walk_directly(DirectWalk& walk, std::span<const Place> places,
                     const std::vector<Datum>& values) {
    std::vector<Field> fields;
    fields.reserve(values.size());
    for (const Datum& value : values) {
        fields.push_back({value.bits, value.is_null});
    }
    const auto value_of = [&](std::uint32_t input) {
        return values[places[input].field].as(places[input].type);
    };
    DirectWalk::Stop stop =
        walk.start(fields.data(), [&](std::size_t i) { return value_of(walk.first_inputs()[i]); });
    while (stop.node != no_node && !stop.is_leaf) {
        stop = walk.go_on(stop.node, value_of(walk.input_at(stop.node)));
    }
    return stop.node;
}

// Returns how many of the rows the direct walk took to a leaf.
std::size_t compare_walks(Random& random) {
    const Sample sample = random_sample(random, mixed_shape(random));
    const Recipe recipe = random_recipe(random, sample);
    Classifier classifier(train(sample, recipe));
    std::vector<Place> places;
    for (const std::uint32_t tested : classifier.predictor.tested_features()) {
        const std::uint32_t feature = classifier.predictor.whole_column(tested);
        const Type type = sample.types[feature];
        places.push_back(
            {static_cast<std::uint16_t>(feature), type, !is_textual(type) && !random.one_in(4)});
    }
    if (!DirectWalk::suits(classifier.predictor, places)) {
        return 0;
    }
    DirectWalk walk(classifier.predictor, places);
    std::size_t arrivals = 0;
    for (std::size_t row = 0; row < 100; ++row) {
        const std::vector<Datum> values =
            row % 2 == 0 ? random_row(random, sample) : random.pick(sample.records).values;
        const NodeId leaf = walk_directly(walk, places, values);
        if (leaf == no_node) {
            continue;
        }
        ++arrivals;
        Prediction& plain = classifier.given(sample.types, values);
        Prediction direct(classifier.predictor);
        direct.start = leaf;
        EXPECT_EQ(leaf, plain.leaf()) << recipe.options;
        if (sample.is_regression()) {
            EXPECT_EQ(direct.value(), plain.value()) << recipe.options;
        } else {
            EXPECT_EQ(direct.label(), plain.label()) << recipe.options;
            EXPECT_TRUE(std::ranges::equal(direct.probabilities(), plain.probabilities()));
        }
    }
    return arrivals;
}

TEST(DirectWalk, EndsWhereThePlainWalkDoes) {
    constexpr std::size_t models = 400;
    std::size_t arrivals = 0;
    for (std::uint64_t seed = 0; seed < models; ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        arrivals += compare_walks(random);
    }
    EXPECT_GT(arrivals, models * 100 / 2);
}

} // namespace
} // namespace dt::support
