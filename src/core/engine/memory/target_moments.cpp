#include "core/engine/memory/target_moments.hpp"

#include "core/base/wire.hpp"

namespace dt {

TargetMoments::TargetMoments(const Schema& schema)
    : sum_(schema.real_weight()), scaled_sum_(sum_), squares_(sum_) {}

void TargetMoments::add(const Dataset& data, const Cases& cases) {
    const Schema& schema = data.schema;
    const bool has_rates = schema.target.loss.is_poisson();
    TargetMoments sums = *this; // A local copy can stay in registers.
    for (std::size_t i = 0; i < cases.size(); ++i) {
        const double weight = cases.weights.empty() ? 1 : schema.weights.real(cases.weights[i]);
        const double number = data.numbers[cases.list[i].row];
        const double scaled = schema.numbers.scaled(number);
        sums.sum_.add(weight * (number / schema.numbers.largest));
        sums.scaled_sum_.add(weight * scaled);
        sums.squares_.add(has_rates ? weight * (poisson_deviance(number, schema.numbers.centre) /
                                                schema.numbers.largest)
                                    : weight * scaled * scaled);
        sums.lowest_ = std::min(sums.lowest_, number);
        sums.highest_ = std::max(sums.highest_, number);
    }
    *this = sums;
}

void TargetMoments::merge(const TargetMoments& other) {
    sum_.merge(other.sum_);
    scaled_sum_.merge(other.scaled_sum_);
    squares_.merge(other.squares_);
    lowest_ = std::min(lowest_, other.lowest_);
    highest_ = std::max(highest_, other.highest_);
}

void TargetMoments::complete(NodeStats& stats, const Schema& schema) const {
    require_sound(lowest_ <= highest_);
    const double weight = schema.weights.real(stats.weight);
    stats.mean = std::clamp(sum_.value() / weight * schema.numbers.largest, lowest_, highest_);
    stats.is_constant = lowest_ == highest_;
    if (const NumberScale& scale = schema.numbers;
        !stats.is_constant && schema.target.loss.is_poisson()) {
        const double deviance =
            squares_.value() * scale.largest - weight * poisson_deviance(stats.mean, scale.centre);
        stats.squared_error = std::max(0.0, deviance) / scale.spread / scale.spread;
    } else if (!stats.is_constant) {
        stats.squared_error =
            std::max(0.0, squares_.value() - scaled_sum_.value() * scaled_sum_.value() / weight);
    }
}

} // namespace dt
