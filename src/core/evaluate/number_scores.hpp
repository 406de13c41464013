// The errors of predicted numbers.
#pragma once

#include <vector>

#include "core/evaluate/metric.hpp"

namespace dt {

class NumberScores {
public:
    void add(double actual, double predicted, double weight) {
        const long double miss = static_cast<long double>(actual) - predicted;
        actual_.add(actual, weight);
        absolute_ += weight * std::abs(miss);
        squared_ += weight * miss * miss;
    }

    void merge(const NumberScores& other) {
        actual_.merge(other.actual_);
        absolute_ += other.absolute_;
        squared_ += other.squared_;
    }

    [[nodiscard]] std::vector<Metric> metrics() const {
        const long double r2 = actual_.squares > 0 ? 1 - squared_ / actual_.squares : undefined;
        return {{"rmse", static_cast<double>(std::sqrt(squared_ / actual_.weight))},
                {"mae", static_cast<double>(absolute_ / actual_.weight)},
                {"r2", static_cast<double>(r2)}};
    }

private:
    Moments actual_;
    long double absolute_ = 0;
    long double squared_ = 0;
};

} // namespace dt
