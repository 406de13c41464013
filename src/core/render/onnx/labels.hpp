// Chooses each row's class, by the formulas of model/decision.hpp and model/link.hpp.
#pragma once

#include "core/render/onnx/estimates.hpp"

namespace dt::onnx::writer {

// Returns the classes as text.
Name labels_of(Graph& graph, const Model& model, const Estimates& estimates);

} // namespace dt::onnx::writer
