// A function's first argument: a stored model's name, or a model itself.
#pragma once

#include "pg/core_call.h"
#include "pg/model_cache.h"

// What one call in a query remembers of its models.
typedef struct CallSite CallSite;

CallSite* new_call_site(FunctionCallInfo fcinfo);

// The result is good until the next model is compiled.
CompiledModel* model_at(CallSite* site, FunctionCallInfo fcinfo);

// Whether every later call will mean the model that the last one did.
bool is_settled(const CallSite* site);

// These keep their call site in fn_extra. For a name, a NULL `version` means the newest.
CompiledModel* model_argument(FunctionCallInfo fcinfo);
CompiledModel* named_model_argument(FunctionCallInfo fcinfo, const int32* version);

// For listings and exports. The cache holds only the compact form of an ensemble, so its whole form
// is read again, and kept for as long as the call site is.
const dt_model* whole_model_argument(FunctionCallInfo fcinfo);

// For a volatile function, where a name may mean another model at every call.
CompiledModel* current_model_argument(FunctionCallInfo fcinfo);

// The same for the second argument.
CompiledModel* other_model_argument(FunctionCallInfo fcinfo);
