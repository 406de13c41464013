// A regression target, centred and scaled so that its sums fit fixed point without losing digits.
#pragma once

#include <array>
#include <functional>
#include <span>

#include "core/data/amount.hpp"
#include "core/data/wild_values.hpp"

namespace dt {

struct NumberScale {
    double centre = 0;
    double spread = 1;  // a power of two that no value's distance from the centre exceeds
    double largest = 1; // a power of two that no value's size exceeds
    FixedPoint sums;    // the unit for sums of weight times scaled value
    FixedPoint squares; // the unit for sums of weight times its square
    Cap cap;            // The source's values are capped before they are scaled.

    // These serve notices and defaults, and stay off the wire.
    double farthest = 0;       // This value lies farthest from the centre.
    double farthest_share = 0; // Each unit of its weight holds this share of the squared error.
    bool has_heavy_tail = false;
    double variance = 0; // of the scaled values

    [[nodiscard]] double scaled(double number) const { return (number - centre) / spread; }
    // A positive target's variance over its squared mean. For rare events it is the rows per event.
    [[nodiscard]] double relative_variance() const {
        return centre > 0 ? variance * (spread / centre) * (spread / centre) : 0;
    }
    [[nodiscard]] double unscaled_square(double square) const { return square * spread * spread; }

    // The two pairs of weighted sums that a scale is made from, in this order.
    enum class Sums : std::uint8_t { ForMean, OfDeviations };

    // Returns what one row adds to a pair of sums, before its weight. Neither term exceeds 1.
    [[nodiscard]] std::array<double, 2> terms(Sums which, double number) const {
        const double deviation = scaled(number);
        return which == Sums::ForMean ? std::array{number / largest, 1.0}
                                      : std::array{std::abs(deviation), deviation * deviation};
    }

    template <class Wire>
    void fields(Wire& wire) {
        wire(centre, spread, largest, sums, squares, cap);
    }
};

// `add_up` returns the weighted sums of terms() over all rows, given the scale so far.
using AddUpTerms = std::function<std::array<double, 2>(NumberScale::Sums, const NumberScale&)>;
NumberScale scale_for(double lowest, double highest, const AddUpTerms& add_up);

// The result is the same for any order of the rows. Without `weights`, every row weighs 1.
NumberScale scale_for(std::span<const double> numbers, std::span<const Amount> weights,
                      FixedPoint unit);

} // namespace dt
