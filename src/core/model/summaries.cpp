#include "core/model/summaries.hpp"

#include <bit>
#include <cmath>

namespace dt {
namespace {

constexpr double widest_log_odds = 16;

std::vector<double> knots_for(const Target& target, std::span<const WeightedPosition> positions,
                              double total) {
    // A class with a hundredth of the weight holds one of the percentiles.
    const int step = target.classes.size() > 2 ? 1 : 10;
    const double least_gap =
        target.task == Task::Classification
            ? 0.5
            : (quantile_of(positions, 0.9 * total) - quantile_of(positions, 0.1 * total)) / 8;
    std::vector<double> knots;
    for (int percent = 0; percent <= 100; percent += step) {
        const double knot = quantile_of(positions, std::clamp(percent, 1, 99) * total / 100);
        if (knots.empty() || (knot > knots.back() && knot - knots.back() >= least_gap)) {
            knots.push_back(knot);
        }
    }
    return knots;
}

} // namespace

double quantile_of(std::span<const WeightedPosition> positions, double weight) {
    for (const WeightedPosition& one : positions) {
        if ((weight -= one.weight) <= 0) {
            return one.position;
        }
    }
    return positions.back().position;
}

double origin_for(const NumberScale& target) {
    return std::abs(target.centre) > 2 * target.spread ? target.centre : 0;
}

double position_of_number(double number, double origin, int fraction_bits) {
    const std::uint64_t unit = std::uint64_t{1} << (52 - fraction_bits);
    return std::bit_cast<double>((std::bit_cast<std::uint64_t>(number - origin + 0.0) + unit / 2) &
                                 ~(unit - 1));
}

double position_of_log_odds(double log_odds) {
    return std::round(16 * std::clamp(log_odds, -widest_log_odds, widest_log_odds)) / 16 + 0.0;
}

double position_of(std::span<const ClassWeight> shares, std::size_t classes) {
    if (classes != 2) {
        return Decision().choose(shares);
    }
    std::array<double, 2> both{};
    for (const ClassWeight& part : shares) {
        both.at(part.label) = part.weight;
    }
    return position_of_log_odds(std::log(both[1]) - std::log(both[0]));
}

double position_of(const Model& model, const Outcome& outcome) {
    if (model.is_regression()) {
        return outcome.value;
    }
    SmallVector<ClassWeight> shares;
    outcome.for_each_probability([&](std::uint32_t label, double share) {
        shares.push_back({label, share});
    });
    return position_of(shares, model.target.classes.size());
}

PredictionSummary::PredictionSummary(const Target& target,
                                     std::vector<WeightedPosition> positions) {
    std::ranges::stable_sort(positions, {}, &WeightedPosition::position);
    double total = 0;
    for (const WeightedPosition& one : positions) {
        total += one.weight;
    }
    knots = knots_for(target, positions, total);
    shares.resize(knots.size());
    for (const WeightedPosition& one : positions) {
        spread({one.position, one.weight / total}, shares);
    }
}

void PredictionSummary::spread(WeightedPosition one, std::span<double> weights) const {
    const std::size_t above = std::ranges::upper_bound(knots, one.position) - knots.begin();
    if (above == 0 || above == knots.size()) {
        (above == 0 ? weights.front() : weights.back()) += one.weight;
        return;
    }
    const double part = (one.position - knots[above - 1]) / (knots[above] - knots[above - 1]);
    weights[above - 1] += one.weight * (1 - part);
    weights[above] += one.weight * part;
}

} // namespace dt
