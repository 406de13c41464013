// The ends of the range that predict_interval gives.
#pragma once

#include "core/render/onnx/feature_matrix.hpp"

namespace dt::onnx::writer {

struct IntervalEnds {
    Name low;
    Name high;
};

// The model must have an interval. `values` are its predictions.
IntervalEnds interval_ends_of(Graph& graph, const Model& model, const FeatureMatrix& matrix,
                              const Name& values);

} // namespace dt::onnx::writer
