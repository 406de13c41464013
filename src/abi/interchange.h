// Models in the formats of other tools.
#pragma once

#include "abi/model.h"

// Returns the text of a model. `format` may be NULL.
DT_API dt_status dt_import(dt_bytes content, const char* format, const char* options,
                           dt_result_set** json);

// The model must be whole. `bytes` is valid for as long as `file` is.
typedef struct dt_file dt_file;
DT_API dt_status dt_export_onnx(const dt_model* model, const char* options, dt_file** file,
                                dt_bytes* bytes);
