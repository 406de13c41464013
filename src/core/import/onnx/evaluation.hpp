// Runs a graph on terms instead of rows.
#pragma once

#include <cstddef>

#include "core/import/onnx/ensemble.hpp"
#include "core/import/onnx/graph.hpp"
#include "core/import/onnx/scores.hpp"
#include "core/import/onnx/terms.hpp"

namespace dt::onnx::reading {

// A graph is terms that feed one ensemble, whose sums make the prediction.
struct EvaluatedGraph {
    Buffer<TermId> inputs;
    Ensemble ensemble;
    Scores prediction;
};

// `width` is that of a lone input whose shape leaves it open, or 0.
EvaluatedGraph evaluate_graph(const Graph& graph, std::size_t width, Terms& terms);

} // namespace dt::onnx::reading
