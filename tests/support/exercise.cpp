#include "support/exercise.hpp"

#include <cmath>

#include "core/base/text.hpp"

namespace dt::support {
namespace {

// The target follows the classes of a random table, in units far apart and with a rare wild value.
Sample sample_for_loss(Random& random, Shape shape, std::string_view loss) {
    shape.numbers = false;
    Sample sample = random_sample(random, shape);
    sample.target_type = Type::Double;
    const bool is_count = loss == "poisson";
    const bool has_zeros = is_count || loss == "tweedie";
    const bool is_signed = !has_zeros && loss != "gamma";
    const double unit = is_count ? 1 : random.pick(std::array{1.0, 1.0, 1e-6, 1e9});
    const std::size_t zeros_in_100 = has_zeros ? random.pick(std::array{0, 50, 95}) : 0;
    const bool has_wild_values = random.one_in(4);
    for (Record& record : sample.records) {
        const double level = std::stod(record.target.text.substr(1));
        double amount = (1 + level) * (0.5 + random.fraction());
        amount *= has_wild_values && random.one_in(50) ? 1e6 : 1;
        amount = is_count ? std::floor(amount) : is_signed ? amount - 2 : amount;
        record.target = random.below(100) < zeros_in_100 ? 0 : unit * amount;
    }
    // A table without any event is refused.
    sample.records.front().target = unit;
    return sample;
}

void maybe_add_exposure(Random& random, Exercise& exercise) {
    if (random.one_in(2)) {
        return;
    }
    exercise.sample.exposed = true;
    exercise.recipe = exercise.recipe.with(R"("exposure": "e")");
    const double unit = random.pick(std::array{1e-3, 1.0, 365.0});
    for (Record& record : exercise.sample.records) {
        record.exposure = unit * (0.01 + random.fraction());
    }
}

Exercise boosted_without_exposure(Random& random, const Shape& shape, std::string_view loss) {
    Sample sample = sample_for_loss(random, shape, loss);
    Recipe recipe;
    while (recipe.algorithm != "boosting") {
        recipe = random_ensemble(random, sample);
    }
    recipe = recipe.with(concat(R"("loss": ")", loss, "\""));
    if (loss == "tweedie") {
        recipe = recipe.with(concat(R"("power": )", random.pick(std::array{1.01, 1.5, 1.99})));
    } else if (loss == "quantile") {
        recipe = recipe.with(concat(R"("quantile": )", random.pick(std::array{0.001, 0.5, 0.9})));
    }
    return {std::move(sample), std::move(recipe)};
}

Exercise rate_tree_without_exposure(Random& random, const Shape& shape) {
    Sample sample = sample_for_loss(random, shape, "poisson");
    Recipe recipe;
    while (recipe.algorithm != "cart" && recipe.algorithm != "auto") {
        recipe = random_recipe(random, sample);
    }
    return {std::move(sample), recipe.with(R"("loss": "poisson")")};
}

Exercise squared_error_exercise(Random& random, const Shape& shape) {
    Sample sample = sample_for_loss(random, shape, "squared");
    Recipe recipe =
        random.one_in(2) ? random_ensemble(random, sample) : random_recipe(random, sample);
    return {std::move(sample), std::move(recipe)};
}

} // namespace

Exercise boosting_exercise(Random& random, const Shape& shape, std::string_view loss) {
    Exercise exercise = boosted_without_exposure(random, shape, loss);
    if (loss == "poisson" || loss == "gamma" || loss == "tweedie") {
        maybe_add_exposure(random, exercise);
    }
    return exercise;
}

Exercise rate_tree_exercise(Random& random, const Shape& shape) {
    Exercise exercise = rate_tree_without_exposure(random, shape);
    maybe_add_exposure(random, exercise);
    return exercise;
}

Exercise isolation_exercise(Random& random, const Shape& shape) {
    Recipe recipe{"isolation", concat(R"("trees": )", random.pick(std::array{1, 3, 12}))};
    recipe = recipe.with(concat(R"("max_samples": )", random.pick(std::array{2, 8, 256})));
    recipe = recipe.with(concat(R"("seed": )", random.below(3)));
    if (random.one_in(3)) {
        recipe = recipe.with(random.pick(
            std::array{R"("calendar": true)", R"("categorical": ["x0"])", R"("ordered": ["x0"])"}));
    }
    return {random_sample(random, shape), std::move(recipe)};
}

Exercise interval_exercise(Random& random, const Shape& shape) {
    Exercise exercise = random.one_in(2) ? squared_error_exercise(random, shape)
                        : random.one_in(3)
                            ? rate_tree_without_exposure(random, shape)
                            : boosted_without_exposure(random, shape, random.pick(other_losses));
    exercise.recipe =
        exercise.recipe.with(concat(R"("interval": )", random.pick(std::array{0.1, 0.5, 0.8})));
    return exercise;
}

Sample fanning_sample(Random& random) {
    Sample sample{{Type::Double}, {}, Type::Double};
    for (int row = 0; row < 1500; ++row) {
        const double x = random.fraction();
        sample.records.push_back({{x}, (x > 0.5 ? 10 : 0) + x * x * (random.fraction() - 0.5)});
    }
    return sample;
}

} // namespace dt::support
