// Writes a model as an ONNX graph that needs no code of ours.
#pragma once

#include <string>
#include <string_view>

#include "core/predict/predictor.hpp"

namespace dt {

// Returns the bytes of the file. `options` is a JSON object.
std::string export_onnx(const Predictor& predictor, std::string_view options);

} // namespace dt
