#include "core/evaluate/number_scores.hpp"

namespace dt {

void NumberScores::add(const Model& model, ActualNumber actual, Prediction& prediction) {
    if (!model.interval) {
        add(model.target.loss, actual, prediction.value());
        return;
    }
    const auto [low, value, high] = prediction.range();
    add(model.target.loss, actual, value);
    covered_.add(actual.number >= low && actual.number <= high ? 1 : 0, actual.weight);
}

void NumberScores::add(const NumberLoss& loss, ActualNumber actual, double predicted) {
    const auto [number, weight, exposure] = actual;
    const long double miss = static_cast<long double>(number) - predicted;
    actual_.add(number, weight);
    absolute_ += weight * std::abs(miss);
    squared_ += weight * miss * miss;
    if (!loss.is_squared()) {
        loss_ = loss;
        lost_ += static_cast<long double>(weight) * loss.of(number, predicted);
        rows_ += weight / exposure;
    }
}

void NumberScores::merge(const NumberScores& other) {
    loss_ = other.loss_.is_squared() ? loss_ : other.loss_;
    actual_.merge(other.actual_);
    absolute_ += other.absolute_;
    squared_ += other.squared_;
    lost_ += other.lost_;
    rows_ += other.rows_;
    covered_.merge(other.covered_);
}

std::vector<Metric> NumberScores::metrics() const {
    const long double r2 = actual_.squares > 0 ? 1 - squared_ / actual_.squares : undefined;
    std::vector<Metric> metrics{{"rmse", static_cast<double>(std::sqrt(squared_ / actual_.weight))},
                                {"mae", static_cast<double>(absolute_ / actual_.weight)},
                                {"r2", static_cast<double>(r2)}};
    if (loss_.kind > NumberLoss::Kind::Absolute) {
        // A count's deviance does not depend on the unit of its exposure, and nor should their
        // mean.
        metrics.push_back(
            {loss_.metric(),
             static_cast<double>(lost_ / (loss_.is_poisson() ? rows_ : actual_.weight))});
    }
    if (covered_.weight > 0) {
        metrics.push_back({"coverage", covered_.average()});
    }
    return metrics;
}

} // namespace dt
