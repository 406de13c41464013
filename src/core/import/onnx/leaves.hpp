// Decides what kind of model an ensemble is, and gives its leaves their values or shares.
#pragma once

#include <string_view>

#include "core/import/onnx/scores.hpp"
#include "core/import/onnx/unfolding.hpp"

namespace dt::onnx::reading {

// The result lacks only its features.
ForeignModel model_of_trees(const Ensemble& ensemble, const Scores& scores,
                            std::string_view producer, Unfolding& unfolding);

} // namespace dt::onnx::reading
