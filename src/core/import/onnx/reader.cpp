#include "core/import/onnx/reader.hpp"

#include "core/foreign/refusals.hpp"

namespace dt {

ForeignModel read_onnx(std::string_view /*bytes*/, const ImportOptions& /*options*/) {
    refuse_unsupported("ONNX", "");
}

} // namespace dt
