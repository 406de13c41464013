// What a model's trees or rules say of each row, as a matrix of doubles.
#pragma once

#include "core/render/onnx/feature_matrix.hpp"

namespace dt::onnx::writer {

struct Estimates {
    Name numbers;      // the probability of each class, or one column of predicted numbers
    Name margins = {}; // Only a boosted model has them.
    Name labels = {};  // Only a rule set names its classes itself.
};

Estimates estimates_of(Graph& graph, const Model& model, const FeatureMatrix& matrix);

// Returns e to the power of each exponent, which is first kept within `widest` of 0.
Name bounded_exp(Graph& graph, const Name& exponents, double widest);

} // namespace dt::onnx::writer
