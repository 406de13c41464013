#include "abi/interchange.h"

#include "abi/model_handle.hpp"
#include "core/import/import.hpp"
#include "core/render/onnx/export_onnx.hpp"

struct dt_file final : dt_object {
    explicit dt_file(std::string content) : bytes(std::move(content)) {}
    std::string bytes;
};

dt_status dt_import(dt_bytes content, const char* format, const char* options,
                    dt_result_set** json) {
    return dt::abi::return_text(json, [&] {
        return dt::import_model({content.data, content.size}, dt::abi::optional_text(format),
                                options);
    });
}

dt_status dt_export_onnx(const dt_model* model, const char* options, dt_file** file,
                         dt_bytes* bytes) {
    return dt::abi::guarded([&] {
        *file = new dt_file(dt::export_onnx(model->predictor, options));
        *bytes = {(*file)->bytes.data(), (*file)->bytes.size()};
    });
}
