// All that the metrics need to know of predicted classes, in a form that adds up over folds.
#pragma once

#include <vector>

#include "core/base/memory.hpp"
#include "core/evaluate/metric.hpp"

namespace dt {

struct ClassSums {
    struct Weights {
        double actual = 0;
        double predicted = 0;
        double both = 0;
    };

    Buffer<Weights> classes;
    double log_loss = 0;
    double brier = 0;
    double cost = 0;

    // The folds' areas are averaged, since different models' probabilities do not rank together.
    Moments auc;
    Moments average_precision;

    void merge(const ClassSums& other);

    // The baseline always predicts `usual`, or else the commonest class.
    [[nodiscard]] std::vector<Metric> metrics(std::optional<std::uint32_t> usual = {}) const;

    [[nodiscard]] std::uint32_t commonest() const;
};

} // namespace dt
