#include "postgres.h"

#include "funcapi.h"
#include "mb/pg_wchar.h"
#include "miscadmin.h"
#include "utils/builtins.h"
#include "utils/jsonb.h"
#include "utils/memutils.h"

#include "pg/core_call.h"

static const int sqlstates[] = {
    [DT_INVALID_ARGUMENT] = ERRCODE_INVALID_PARAMETER_VALUE,
    [DT_INVALID_VALUE] = ERRCODE_INVALID_PARAMETER_VALUE,
    [DT_UNKNOWN_COLUMN] = ERRCODE_UNDEFINED_COLUMN,
    [DT_AMBIGUOUS_COLUMN] = ERRCODE_AMBIGUOUS_COLUMN,
    [DT_WRONG_TYPE] = ERRCODE_DATATYPE_MISMATCH,
    [DT_NO_DATA] = ERRCODE_DATA_EXCEPTION,
    [DT_DAMAGED_MODEL] = ERRCODE_INVALID_PARAMETER_VALUE,
    [DT_UNSUPPORTED] = ERRCODE_FEATURE_NOT_SUPPORTED,
    [DT_LIMIT_EXCEEDED] = ERRCODE_PROGRAM_LIMIT_EXCEEDED,
    [DT_MEMORY_LIMIT] = ERRCODE_CONFIGURATION_LIMIT_EXCEEDED,
    [DT_OUT_OF_RESOURCES] = ERRCODE_INSUFFICIENT_RESOURCES,
    [DT_CANCELLED] = ERRCODE_QUERY_CANCELED,
    [DT_ROWS_CHANGED] = ERRCODE_T_R_SERIALIZATION_FAILURE,
    [DT_DISK_FULL] = ERRCODE_DISK_FULL,
    [DT_OUT_OF_MEMORY] = ERRCODE_OUT_OF_MEMORY,
    [DT_BUG] = ERRCODE_INTERNAL_ERROR,
};

void raise_core_error(dt_status status) {
    CHECK_FOR_INTERRUPTS(); // which words a cancel by its cause

    const char* message = from_utf8(status->message);
    const char* hint = from_utf8(status->hint);

    ereport(ERROR, errcode(sqlstates[status->fault]), errmsg("%s", message),
            hint[0] != '\0' ? errhint("%s", hint) : 0);
}

void* new_owner(MemoryContext context) {
    MemoryContextCallback* callback = MemoryContextAllocZero(context, sizeof *callback);

    callback->func = dt_free;
    MemoryContextRegisterResetCallback(context, callback);
    return &callback->arg;
}

void release(void* owner) {
    void** object = owner;

    dt_free(*object);
    *object = NULL;
}

const char* to_utf8(const char* text) {
    return pg_server_to_any(text, (int)strlen(text), PG_UTF8);
}

const char* from_utf8(const char* text) {
    return pg_any_to_server(text, (int)strlen(text), PG_UTF8);
}

dt_strings utf8_strings(const List* strings) {
    const char** items = palloc(sizeof *items * list_length(strings));

    for (int i = 0; i < list_length(strings); i++) {
        items[i] = to_utf8(list_nth(strings, i));
    }
    return (dt_strings){items, list_length(strings)};
}

const char* text_to_utf8(Datum string) {
    return to_utf8(TextDatumGetCString(string));
}

const char* jsonb_to_utf8(Datum jsonb) {
    Jsonb* value = DatumGetJsonbP(jsonb);

    return to_utf8(JsonbToCString(NULL, &value->root, (int)VARSIZE(value)));
}

Datum jsonb_from_utf8(const char* json) {
    return DirectFunctionCall1(jsonb_in, CStringGetDatum(from_utf8(json)));
}

char* suggest(const char* wanted, const List* candidates) {
    dt_result_set** hint = OWNER_OF(dt_result_set);

    check(dt_suggest(to_utf8(wanted), utf8_strings(candidates), hint));

    const char* text = dt_result_set_cell(*hint, 0, 0);

    return text[0] == '\0' ? NULL : pstrdup(from_utf8(text));
}

Datum return_rows(FunctionCallInfo fcinfo, const dt_result_set* result_set) {
    bool is_scalar = get_call_result_type(fcinfo, NULL, NULL) == TYPEFUNC_SCALAR;

    InitMaterializedSRF(fcinfo, is_scalar ? MAT_SRF_USE_EXPECTED_DESC : 0);

    ReturnSetInfo* result = (ReturnSetInfo*)fcinfo->resultinfo;
    AttInMetadata* columns = TupleDescGetAttInMetadata(result->setDesc);
    char** cells = palloc(sizeof *cells * result->setDesc->natts);
    MemoryContext per_row =
        AllocSetContextCreate(CurrentMemoryContext, "decision_tree row", ALLOCSET_DEFAULT_SIZES);
    MemoryContext outer = MemoryContextSwitchTo(per_row);

    for (size_t row = 0; row < dt_result_set_rows(result_set); row++) {
        CHECK_FOR_INTERRUPTS();
        for (int column = 0; column < result->setDesc->natts; column++) {
            const char* cell = dt_result_set_cell(result_set, row, column);

            cells[column] = cell == NULL ? NULL : (char*)from_utf8(cell);
        }
        tuplestore_puttuple(result->setResult, BuildTupleFromCStrings(columns, cells));
        MemoryContextReset(per_row);
    }
    MemoryContextSwitchTo(outer);
    MemoryContextDelete(per_row);
    return (Datum)0;
}

Datum required_argument(FunctionCallInfo fcinfo, int number, const char* name) {
    if (PG_ARGISNULL(number)) {
        ereport(ERROR, errcode(ERRCODE_NULL_VALUE_NOT_ALLOWED),
                errmsg("%s must not be NULL", name));
    }
    return PG_GETARG_DATUM(number);
}

Oid argument_type(FunctionCallInfo fcinfo, int number) {
    Oid type = get_fn_expr_argtype(fcinfo->flinfo, number);

    if (!OidIsValid(type)) {
        ereport(ERROR, errcode(ERRCODE_FEATURE_NOT_SUPPORTED),
                errmsg("the type of argument %d is not known", number + 1),
                errhint("Call the function in an SQL expression."));
    }
    return type;
}

MemoryContext aggregate_context(FunctionCallInfo fcinfo) {
    MemoryContext context;

    if (!AggCheckCallContext(fcinfo, &context)) {
        ereport(ERROR, errcode(ERRCODE_FEATURE_NOT_SUPPORTED),
                errmsg("this function may be called only by its aggregate"));
    }
    return context;
}
