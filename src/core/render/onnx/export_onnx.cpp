#include "core/render/onnx/export_onnx.hpp"

#include "core/base/error.hpp"

namespace dt {

std::string export_onnx(const Predictor& /*predictor*/, std::string_view /*options*/) {
    throw Error(Fault::Unsupported, "ONNX cannot be written");
}

} // namespace dt
