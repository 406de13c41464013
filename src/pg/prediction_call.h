// The arguments of a prediction: a model, then a row, a JSON object, or names and columns. Uses
// fn_extra.
#pragma once

#include "pg/binding.h"
#include "pg/model_argument.h"

typedef struct PredictionCall {
    CallSite* site;
    CompiledModel* model;
    Oid input_type;         // RECORDOID for any row
    const Binding* binding; // of columns
    bool has_constant_names;
    uint64 generation; // of the model cache, in which `model` and `binding` are good
    uint64 settled_in; // the same, if they also serve every later row; otherwise 0
    text** labels;     // of a settled model, copied as they turn up
} PredictionCall;

// Gives the model its input.
PredictionCall* call_with_input(FunctionCallInfo fcinfo);

// Only reads the input, all of it, into the model's `row`.
CompiledModel* model_with_row(FunctionCallInfo fcinfo);

PredictionCall* bind_columns(FunctionCallInfo fcinfo, int first);

// Gives the model the arguments from `first` on. NULL if an argument before them is.
static pg_attribute_always_inline PredictionCall* call_with_columns(FunctionCallInfo fcinfo,
                                                                    int first) {
    PredictionCall* call = fcinfo->flinfo->fn_extra;

    for (int i = 0; i < first; i++) {
        if (PG_ARGISNULL(i)) {
            return NULL;
        }
    }
    if (unlikely(call == NULL || call->settled_in != model_cache_generation)) {
        call = bind_columns(fcinfo, first);
    }
    take_fields(call->model, call->binding, &fcinfo->args[first]);
    return call;
}

text* copy_label(PredictionCall* call, size_t label);

// A copy, since the model may leave the cache while the result is in use.
static inline text* label_text(PredictionCall* call, size_t label) {
    return call->labels != NULL && call->labels[label] != NULL ? call->labels[label]
                                                               : copy_label(call, label);
}
