// Follows rows through a flow with a Loop of plain operators, which can do what the tree operator
// cannot: share a row among branches, and go to any depth.
#pragma once

#include "core/render/onnx/flow.hpp"

namespace dt::onnx::writer {

// `table` has a row of `width` numbers for each of the flow's ends. Returns for each row of the
// matrix the sum of those that it reaches, weighted by its shares.
Name loop_through(Graph& graph, const FeatureMatrix& matrix, const Flow& flow, const Name& table,
                  std::int64_t width);

} // namespace dt::onnx::writer
