// Reads an ONNX model of trees, with the steps that prepare its inputs and shape its outputs.
#pragma once

#include <string_view>

#include "core/foreign/import_options.hpp"

namespace dt {

ForeignModel read_onnx(std::string_view bytes, const ImportOptions& options);

} // namespace dt
