// Random tables that come with a recipe, for the models that need a particular kind of target.
#pragma once

#include <array>
#include <string_view>

#include "support/random.hpp"

namespace dt::support {

struct Exercise {
    Sample sample;
    Recipe recipe;
};

// These are all the losses of a regression but the squared error.
constexpr std::array<std::string_view, 6> other_losses{"absolute", "huber", "quantile",
                                                       "poisson",  "gamma", "tweedie"};

// Under poisson, gamma and tweedie, half of the tables have an exposure.
Exercise boosting_exercise(Random& random, const Shape& shape, std::string_view loss);
Exercise rate_tree_exercise(Random& random, const Shape& shape);

// The shape must give two rows at least.
Exercise isolation_exercise(Random& random, const Shape& shape);

// The model is any kind of regression. The shape must give 25 rows at least.
Exercise interval_exercise(Random& random, const Shape& shape);

// The target steps up at the middle of x0 and its noise grows all along x0. The table is long
// enough for an interval to learn that with trees.
Sample fanning_sample(Random& random);

} // namespace dt::support
