#include "core/data/number_scale.hpp"

#include "core/data/exact_sum.hpp"

namespace dt {
namespace {

double power_of_two_above(double size) {
    return size > 0 ? std::ldexp(1.0, std::ilogb(size) + 1) : 1;
}

} // namespace

NumberScale scale_for(double lowest, double highest, const AddUpTerms& add_up) {
    NumberScale scale;
    scale.largest = power_of_two_above(std::max(-lowest, highest));
    const auto [sum, weight] = add_up(NumberScale::Sums::ForMean, scale);
    scale.centre = std::clamp(sum / weight * scale.largest, lowest, highest);
    scale.spread = power_of_two_above(std::max(highest - scale.centre, scale.centre - lowest));

    constexpr int finest_bits = 120;
    const auto [deviations, squares] = add_up(NumberScale::Sums::OfDeviations, scale);
    scale.sums = {deviations, finest_bits};
    scale.squares = {squares, finest_bits};

    // The mean deviation is 0.8 standard deviations in a normal target, and 0.74 in an exponential.
    constexpr double heavy_tail = 0.5;
    scale.has_heavy_tail = deviations < heavy_tail * std::sqrt(squares * weight);
    scale.farthest = highest - scale.centre < scale.centre - lowest ? lowest : highest;
    scale.farthest_share = squares > 0 ? std::pow(scale.scaled(scale.farthest), 2) / squares : 0;
    scale.variance = squares / weight;
    return scale;
}

NumberScale scale_for(std::span<const double> numbers, std::span<const Amount> weights,
                      FixedPoint unit) {
    const auto [lowest, highest] = std::minmax_element(numbers.begin(), numbers.end());
    const double heaviest =
        weights.empty() ? 1 : unit.real(*std::max_element(weights.begin(), weights.end()));
    return scale_for(*lowest, *highest, [&](NumberScale::Sums which, const NumberScale& scale) {
        ExactSum first(heaviest);
        ExactSum second(heaviest);
        for (std::size_t row = 0; row < numbers.size(); ++row) {
            const double weight = weights.empty() ? 1 : unit.real(weights[row]);
            const std::array<double, 2> terms = scale.terms(which, numbers[row]);
            first.add(weight * terms[0]);
            second.add(weight * terms[1]);
        }
        return std::array{first.value(), second.value()};
    });
}

} // namespace dt
