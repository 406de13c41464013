#include "core/data/number_scale.hpp"

#include "core/data/exact_sum.hpp"

namespace dt {
namespace {

double power_of_two_above(double size) {
    return size > 0 ? std::ldexp(1.0, std::ilogb(size) + 1) : 1;
}

} // namespace

NumberScale scale_for(std::span<const double> numbers, std::span<const Amount> weights,
                      FixedPoint unit) {
    const auto [lowest, highest] = std::minmax_element(numbers.begin(), numbers.end());
    const double heaviest =
        weights.empty() ? 1 : unit.real(*std::max_element(weights.begin(), weights.end()));
    // `term` gives at most 1.
    const auto weighted_sum = [&](auto term) {
        ExactSum sum(heaviest);
        for (std::size_t row = 0; row < numbers.size(); ++row) {
            sum.add((weights.empty() ? 1 : unit.real(weights[row])) * term(numbers[row]));
        }
        return sum.value();
    };

    NumberScale scale;
    scale.largest = power_of_two_above(std::max(-*lowest, *highest));
    const double mean = weighted_sum([&](double y) { return y / scale.largest; }) /
                        weighted_sum([](double) { return 1.0; }) * scale.largest;
    scale.centre = std::clamp(mean, *lowest, *highest);
    scale.spread = power_of_two_above(std::max(*highest - scale.centre, scale.centre - *lowest));

    constexpr int finest_bits = 120;
    scale.sums = {weighted_sum([&](double y) { return std::abs(scale.scaled(y)); }), finest_bits};
    scale.squares = {weighted_sum([&](double y) { return scale.scaled(y) * scale.scaled(y); }),
                     finest_bits};
    return scale;
}

} // namespace dt
