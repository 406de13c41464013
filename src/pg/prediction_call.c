#include "postgres.h"

#include "catalog/pg_type.h"
#include "utils/builtins.h"
#include "utils/lsyscache.h"
#include "utils/memutils.h"

#include "pg/json_input.h"
#include "pg/prediction_call.h"

static Oid input_type(FunctionCallInfo fcinfo) {
    Oid type = argument_type(fcinfo, 1);
    Oid base = getBaseType(type);

    if (type_is_rowtype(base)) {
        return RECORDOID;
    }
    if (base != JSONBOID && base != JSONOID && base != TEXTOID && base != VARCHAROID &&
        base != UNKNOWNOID) {
        ereport(ERROR, errcode(ERRCODE_DATATYPE_MISMATCH),
                errmsg("the input has type %s", format_type_be(type)), errhint(INPUT_HINT));
    }
    return base;
}

static PredictionCall* new_call(FunctionCallInfo fcinfo) {
    PredictionCall* call = MemoryContextAllocZero(fcinfo->flinfo->fn_mcxt, sizeof *call);

    call->site = new_call_site(fcinfo);
    return call;
}

static PredictionCall* call_with_model(FunctionCallInfo fcinfo) {
    PredictionCall* call = fcinfo->flinfo->fn_extra;

    if (call == NULL) {
        call = new_call(fcinfo);
        call->input_type = input_type(fcinfo);
        fcinfo->flinfo->fn_extra = call;
    }
    call->model = model_at(call->site, fcinfo);
    return call;
}

PredictionCall* call_with_input(FunctionCallInfo fcinfo) {
    PredictionCall* call = call_with_model(fcinfo);

    if (call->input_type == RECORDOID) {
        const Binding* binding = bind_tuple(call->model, PG_GETARG_HEAPTUPLEHEADER(1));

        take_fields(call->model, binding, binding->fields);
    } else {
        read_json(call->model, call->input_type, PG_GETARG_DATUM(1));
        check(dt_model_take_row(call->model->core, call->model->row));
    }
    return call;
}

CompiledModel* model_with_row(FunctionCallInfo fcinfo) {
    const PredictionCall* call = call_with_model(fcinfo);

    if (call->input_type == RECORDOID) {
        const Binding* binding = bind_tuple(call->model, PG_GETARG_HEAPTUPLEHEADER(1));

        read_all_inputs(call->model, binding, binding->fields);
    } else {
        read_json(call->model, call->input_type, PG_GETARG_DATUM(1));
    }
    return call->model;
}

PredictionCall* bind_columns(FunctionCallInfo fcinfo, int first) {
    PredictionCall* call = fcinfo->flinfo->fn_extra;

    if (call == NULL) {
        const Node* expression = fcinfo->flinfo->fn_expr;

        if (expression == NULL || !IsA(expression, FuncExpr) ||
            get_fn_expr_variadic(fcinfo->flinfo)) {
            ereport(ERROR, errcode(ERRCODE_FEATURE_NOT_SUPPORTED),
                    errmsg("the columns must be separate arguments"),
                    errhint("Leave out VARIADIC."));
        }
        call = fcinfo->flinfo->fn_extra = new_call(fcinfo);
        call->has_constant_names = IsA(lsecond(((const FuncExpr*)expression)->args), Const);
    }

    CompiledModel* model = model_at(call->site, fcinfo);

    if (model != call->model || call->generation != model_cache_generation ||
        !call->has_constant_names) {
        call->binding = bind_arguments(model, fcinfo, first, PG_GETARG_ARRAYTYPE_P(1));
        call->model = model;
        call->generation = model_cache_generation;
    }
    call->settled_in = call->has_constant_names && is_settled(call->site) ? call->generation : 0;
    return call;
}

text* copy_label(PredictionCall* call, size_t label) {
    const text* original = call->model->labels[label];
    bool keeps = is_settled(call->site);
    MemoryContext context = keeps ? GetMemoryChunkContext(call) : CurrentMemoryContext;

    text* copy =
        memcpy(MemoryContextAlloc(context, VARSIZE(original)), original, VARSIZE(original));

    if (keeps) {
        if (call->labels == NULL) {
            call->labels =
                MemoryContextAllocZero(context, sizeof(text*) * call->model->info->classes.count);
        }
        call->labels[label] = copy;
    }
    return copy;
}
