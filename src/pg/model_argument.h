// A function's first argument: a stored model's name, or a model itself. Uses fn_extra.
#pragma once

#include "pg/core_call.h"
#include "pg/model_cache.h"

// The result is good until the next model is compiled.
CompiledModel* model_argument(FunctionCallInfo fcinfo);

// For a first argument that is a name. A NULL `version` means the newest.
CompiledModel* named_model_argument(FunctionCallInfo fcinfo, const int32* version);
