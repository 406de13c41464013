// The errors of predicted numbers.
#pragma once

#include <vector>

#include "core/evaluate/metric.hpp"
#include "core/predict/predictor.hpp"

namespace dt {

// Under an exposure, the number is a rate and the weight includes the exposure.
struct ActualNumber {
    double number;
    double weight;
    double exposure = 1;
};

class NumberScores {
public:
    // For a model with an interval, the prediction must have all its inputs.
    void add(const Model& model, ActualNumber actual, Prediction& prediction);
    void add(const NumberLoss& loss, ActualNumber actual, double predicted);
    void merge(const NumberScores& other);

    // Beside the usual three come the model's own loss, and its interval's coverage.
    [[nodiscard]] std::vector<Metric> metrics() const;

private:
    NumberLoss loss_;
    Moments actual_;
    long double absolute_ = 0;
    long double squared_ = 0;
    long double lost_ = 0;
    long double rows_ = 0; // the weight without the exposures
    Moments covered_;
};

} // namespace dt
