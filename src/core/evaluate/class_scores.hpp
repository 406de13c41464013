// Compares predicted classes and probabilities with the actual classes. It keeps no rows.
#pragma once

#include <span>

#include "core/evaluate/class_sums.hpp"
#include "core/evaluate/roc_curves.hpp"
#include "core/model/model.hpp"

namespace dt {

// What one row's probabilities lose. A class that `shares` lacks has probability 0.
struct ProbabilityLosses {
    ProbabilityLosses(std::uint32_t actual, std::span<const ClassWeight> shares,
                      std::size_t classes);

    double log_loss;
    double brier;
};

class ClassScores {
public:
    // So many classes can be predicted. The actual ones may be more.
    ClassScores(std::size_t classes, std::uint32_t positive, std::vector<Decision::Cost> costs)
        : weights_(classes, ClassSums::Weights{}), curves_(classes),
          positive_(positive), costs_{std::vector<double>(classes, 1), std::move(costs)} {}
    explicit ClassScores(const Model& model)
        : ClassScores(model.target.classes.size(), model.target.positive, model.decision.costs) {}

    void add(std::uint32_t actual, std::uint32_t predicted, std::span<const ClassWeight> shares,
             double weight, const Workers& workers);

    ClassSums sums(const Workers& workers);

    // It lacks the rows that give the class no chance.
    const RocCurves::Curve& curve(std::uint32_t label, const Workers& workers) {
        return curves_.curve(label, workers);
    }

private:
    Buffer<ClassSums::Weights> weights_;
    long double log_loss_ = 0;
    long double brier_ = 0;
    long double cost_ = 0;
    RocCurves curves_;
    std::uint32_t positive_;
    Decision costs_; // It weighs all classes alike.
};

} // namespace dt
