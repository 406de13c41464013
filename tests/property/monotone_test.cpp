// A single tree keeps the option "monotone", whatever its algorithm and its other options.
#include <cmath>

#include "core/base/text.hpp"
#include "support/property.hpp"

namespace dt::support {
namespace {

enum class Aim : std::uint8_t { Number, TwoClasses, Count };

constexpr int wave_levels = 24;

// The dates are 37 days apart, so that their calendar parts do not follow their order.
Datum wave_value(Type type, int level) {
    return type == Type::Double ? Datum(level / 7.0) : Datum(37 * level);
}

// A random table gets two more columns with NULLs. On the whole the target rises with the first
// and falls with the second, but it often goes the other way.
Sample sample_with_waves(Random& random, Aim aim) {
    Sample sample = random_sample(random, {.fewest_rows = 80,
                                           .most_rows = 250,
                                           .most_columns = 3,
                                           .most_values = 9,
                                           .most_classes = 3,
                                           .numbers = false});
    const std::array types{random.pick(std::array{Type::Double, Type::Integer, Type::Date}),
                           random.pick(std::array{Type::Double, Type::Integer, Type::Date})};
    sample.types.insert(sample.types.end(), types.begin(), types.end());
    sample.target_type = aim == Aim::TwoClasses ? Type::Text : Type::Double;
    sample.exposed = aim == Aim::Count && random.one_in(2);
    for (Record& record : sample.records) {
        // The other columns shift the waves, so that subtrees disagree about them.
        const double shift = std::stod(record.target.text.substr(1));
        double y = random.fraction() - 0.5;
        for (const int i : {0, 1}) {
            const auto level = static_cast<int>(random.below(wave_levels));
            y += (i == 0 ? 1 : -1) * (level / 12.0 + std::sin(level / 2.0 + shift));
            record.values.push_back(random.one_in(8) ? Datum() : wave_value(types[i], level));
        }
        record.exposure = sample.exposed ? 0.2 + random.fraction() : 1;
        record.target = aim == Aim::Number ? Datum(y)
                        : aim == Aim::Count
                            ? Datum(std::floor(record.exposure * std::exp(y / 2 + 1)))
                            : Datum(y > 0 ? "yes" : "no");
    }
    return sample;
}

// Surrogates are refused beside "monotone".
Recipe recipe_for_waves(Random& random, const Sample& sample, std::string_view algorithm, Aim aim) {
    Recipe recipe;
    while (recipe.algorithm != algorithm || recipe.options.find("surrogate") != std::string::npos) {
        recipe = random_recipe(random, sample);
    }
    recipe = aim == Aim::Count ? recipe.with(R"("loss": "poisson")") : recipe;
    return sample.exposed ? recipe.with(R"("exposure": "e")") : recipe;
}

struct Moves {
    std::size_t along = 0;
    std::size_t against = 0;
};

// Takes rows through all values of each wave's column and beyond, and compares the prediction's
// moves with the target's trend. Of two classes, it follows the probability of "yes".
Moves moves_of(Random& random, const Sample& sample, const Recipe& recipe) {
    Classifier classifier(train(sample, recipe));
    Moves moves;
    for (int row = 0; row < 40; ++row) {
        std::vector<Datum> values =
            row % 4 < 2 ? random_row(random, sample) : random.pick(sample.records).values;
        const std::size_t column = values.size() - 2 + row % 2;
        const auto at = [&](int level) {
            values[column] = wave_value(sample.types[column], level);
            Prediction& prediction = classifier.given(sample.types, values);
            return sample.is_regression() ? prediction.value() : prediction.probabilities()[1];
        };
        double before = at(-1);
        for (int level = 0; level <= wave_levels; ++level) {
            const double now = at(level);
            const double move = (row % 2 == 0 ? 1 : -1) * (now - std::exchange(before, now));
            // Blending equal leaves for a NULL in another column may change the last bits.
            constexpr double rounding = 1e-13;
            moves.along += move > rounding ? 1 : 0;
            moves.against += move >= -rounding ? 0 : 1;
        }
    }
    return moves;
}

void expect_monotone_trees(std::string_view algorithm, Aim aim) {
    constexpr std::size_t tables = 20;
    std::size_t broken_without = 0;
    std::size_t moving_with = 0;
    for (std::uint64_t seed = 0; seed < tables; ++seed) {
        Random random(seed);
        const Sample sample = sample_with_waves(random, aim);
        const Recipe free = recipe_for_waves(random, sample, algorithm, aim);
        // The directions are about the positive class, so naming the other one turns them round.
        const int sign = aim == Aim::TwoClasses && random.one_in(3) ? -1 : 1;
        const std::size_t last = sample.types.size() - 1;
        const Recipe bound =
            free.with(concat(R"("monotone": {"x)", last - 1, "\": ", sign, ", \"x", last,
                             "\": ", -sign, sign < 0 ? R"(}, "positive": "no")" : "}"));
        const Moves moves = moves_of(random, sample, bound);
        EXPECT_EQ(moves.against, 0U)
            << "seed " << seed << ": " << algorithm << " " << bound.options;
        moving_with += moves.along > 0 ? 1 : 0;
        broken_without += moves_of(random, sample, free).against > 0 ? 1 : 0;
    }
    // The option must have had work to do, and a constant tree is no way to do it.
    EXPECT_GT(broken_without, tables / 3) << algorithm;
    EXPECT_GT(moving_with, tables / 2) << algorithm;
}

TEST(MonotoneTree, HoldsForNumbers) {
    for (const char* algorithm : {"auto", "cart", "chaid"}) {
        expect_monotone_trees(algorithm, Aim::Number);
    }
}

TEST(MonotoneTree, HoldsForTwoClasses) {
    for (const char* algorithm : {"auto", "cart", "c4.5", "id3", "chaid"}) {
        expect_monotone_trees(algorithm, Aim::TwoClasses);
    }
}

TEST(MonotoneTree, HoldsForRates) {
    for (const char* algorithm : {"auto", "cart"}) {
        expect_monotone_trees(algorithm, Aim::Count);
    }
}

} // namespace
} // namespace dt::support
