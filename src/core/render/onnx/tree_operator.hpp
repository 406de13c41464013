// Finds where rows end in several flows, with one TreeEnsembleRegressor.
//
// That operator rounds its sums to 32 bits, so it gives only the number of each flow's end. Its
// successor TreeEnsemble keeps doubles, but has one number to a leaf, and ONNX Runtime loads it by
// copying a step for each way that leads there, which takes exponential time.
#pragma once

#include <string_view>
#include <vector>

#include "core/render/onnx/flow.hpp"

namespace dt::onnx::writer {

class TreeOperator {
public:
    // Returns false, and adds nothing, if the flow forks or is too deep.
    bool add(const Flow& flow);

    [[nodiscard]] std::size_t flows() const { return flows_; }
    [[nodiscard]] std::size_t nodes() const { return modes_.size(); }
    [[nodiscard]] const std::vector<const Outcome*>& ends() const { return ends_; }

    // Returns for each row and flow a position in ends().
    Name write(Graph& graph, const FeatureMatrix& matrix) const;

private:
    std::size_t flows_ = 0;
    std::vector<const Outcome*> ends_;

    Integers trees_, ids_, columns_, lows_, highs_, unknown_is_low_;
    Doubles thresholds_;
    std::vector<std::string_view> modes_;

    Integers leaf_trees_, leaf_ids_;
    std::vector<float> leaf_ends_;
};

} // namespace dt::onnx::writer
