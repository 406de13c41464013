// Compares predicted classes and probabilities with the actual classes. It keeps no rows.
#pragma once

#include <span>

#include "core/evaluate/class_sums.hpp"
#include "core/evaluate/roc_curves.hpp"
#include "core/model/decision.hpp"

namespace dt {

class ClassScores {
public:
    // So many classes can be predicted. The actual ones may be more.
    explicit ClassScores(std::size_t classes)
        : weights_(classes, ClassSums::Weights{}), curves_(classes) {}

    // A class that `shares` lacks has probability 0.
    void add(std::uint32_t actual, std::uint32_t predicted, std::span<const ClassWeight> shares,
             double weight, const Workers& workers);

    ClassSums sums(const Workers& workers);

private:
    Buffer<ClassSums::Weights> weights_;
    long double log_loss_ = 0;
    RocCurves curves_;
};

} // namespace dt
