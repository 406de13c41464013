#include "core/prune/error_estimate.hpp"

#include <boost/math/distributions/normal.hpp>

namespace dt {

ErrorEstimate::ErrorEstimate(double confidence)
    : confidence_(confidence),
      z_(confidence < 0.5 ? -boost::math::quantile(boost::math::normal(), confidence) : 0) {}

double ErrorEstimate::of(Policy::Risk risk) const {
    return risk.per_row * of_rows(risk.weight / risk.per_row, risk.errors / risk.per_row);
}

double ErrorEstimate::of_rows(double weight, double errors) const {
    if (weight <= 0 || confidence_ > 0.5) {
        return errors;
    }
    if (errors >= 1) {
        return errors + extra(weight, errors);
    }
    // The normal approximation fails near 0, where the binomial limit is known exactly.
    const double for_none = weight * (1 - std::pow(confidence_, 1 / weight));
    return errors + for_none + errors * (extra(weight, 1) - for_none);
}

double ErrorEstimate::extra(double weight, double errors) const {
    const double corrected = errors + 0.5;
    if (corrected >= weight) {
        return std::max(weight - errors, 0.0);
    }
    const double spread = z_ * std::sqrt(corrected * (1 - corrected / weight) + z_ * z_ / 4);
    return weight * (corrected + z_ * z_ / 2 + spread) / (weight + z_ * z_) - errors;
}

} // namespace dt
