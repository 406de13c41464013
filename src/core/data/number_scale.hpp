// A regression target, centred and scaled so that its sums fit fixed point without losing digits.
#pragma once

#include <span>

#include "core/data/amount.hpp"

namespace dt {

struct NumberScale {
    double centre = 0;
    double spread = 1;  // a power of two that no value's distance from the centre exceeds
    double largest = 1; // a power of two that no value's size exceeds
    FixedPoint sums;    // of weight times scaled value
    FixedPoint squares; // of weight times its square

    [[nodiscard]] double scaled(double number) const { return (number - centre) / spread; }
    [[nodiscard]] double unscaled_square(double square) const { return square * spread * spread; }
};

// The same for any order of the rows. Without `weights`, every row weighs 1.
NumberScale scale_for(std::span<const double> numbers, std::span<const Amount> weights,
                      FixedPoint unit);

} // namespace dt
