#include "core/data/number_loss.hpp"

#include <algorithm>
#include <cmath>

namespace dt {

std::string_view NumberLoss::metric() const {
    constexpr std::array<std::string_view, names.size()> metrics{
        "rmse",           "mae",
        "huber_loss",     "poisson_deviance",
        "gamma_deviance", "tweedie_deviance",
        "pinball_loss"};
    return metrics.at(static_cast<std::size_t>(kind));
}

double poisson_deviance(double actual, double predicted) {
    const double miss = actual - predicted;
    // Near the prediction, log1p keeps the digits that the difference would cancel.
    const double log_ratio = std::abs(miss) < predicted / 2 ? std::log1p(miss / predicted)
                             : actual > 0                   ? std::log(actual / predicted)
                                                            : 0;
    return std::max(2 * (actual * log_ratio - miss), 0.0);
}

double NumberLoss::of(double actual, double predicted) const {
    const double miss = actual - predicted;
    switch (kind) {
    case Kind::Squared:
        break;
    case Kind::Absolute:
        return std::abs(miss);
    case Kind::Huber:
        return std::abs(miss) <= parameter ? miss * miss / 2
                                           : parameter * (std::abs(miss) - parameter / 2);
    case Kind::Poisson:
        return poisson_deviance(actual, predicted);
    case Kind::Gamma:
        return std::max(2 * (miss / predicted - std::log(actual / predicted)), 0.0);
    case Kind::Tweedie: {
        const double ratio = actual / predicted;
        const double rest = 2 - parameter;
        return std::max(2 * std::pow(predicted, rest) *
                            ((std::pow(ratio, rest) / rest - ratio) / (1 - parameter) + 1 / rest),
                        0.0);
    }
    case Kind::Quantile:
        return miss * (miss < 0 ? parameter - 1 : parameter);
    }
    return miss * miss;
}

} // namespace dt
