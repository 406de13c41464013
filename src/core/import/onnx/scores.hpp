// A tensor after the trees, and the operators that work on such tensors.
#pragma once

#include <memory>
#include <span>

#include "core/foreign/foreign_model.hpp"
#include "core/import/onnx/ensemble.hpp"
#include "core/import/onnx/operand.hpp"

namespace dt::onnx::reading {

// It holds transform(scale × the ensemble's sums + offset), or the class with the greatest of them.
struct Scores {
    bool is_label = false;
    double scale = 1;
    double offset = 0;
    Transform transform = Transform::None;
    std::shared_ptr<const Labels> classes = {};
};

// The scores are the call's input number `place`, which is null in the call.
Scores run_after_trees(const Call& call, std::size_t place, Scores scores,
                       const Ensemble& ensemble);

// Returns the one prediction of which all of a graph's outputs are forms.
Scores prediction_in(std::span<const Scores> outputs);

} // namespace dt::onnx::reading
