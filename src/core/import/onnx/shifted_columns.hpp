// Finds files in which the trees were trained on other columns than the graph gives them.
#pragma once

#include "core/foreign/foreign_model.hpp"
#include "core/import/onnx/budget.hpp"
#include "core/import/onnx/graph.hpp"

namespace dt::onnx::reading {

// skl2onnx leaves out an imputer's indicators, and declares no width that would show it. Training
// sends rows down every branch, so this throws if it finds one that no row can take.
void check_columns_in_place(const Graph& graph, const ForeignModel& model, Budget& budget);

} // namespace dt::onnx::reading
