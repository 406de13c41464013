// import and export_onnx.
#include "postgres.h"

#include "utils/builtins.h"

#include "abi/interchange.h"
#include "pg/large_jsonb.h"
#include "pg/model_argument.h"

// Not strict, since NULL stands for an absent format.
static Datum import(FunctionCallInfo fcinfo, dt_bytes content) {
    const char* format = PG_ARGISNULL(1) ? NULL : text_to_utf8(PG_GETARG_DATUM(1));
    const char* options = PG_ARGISNULL(2) ? "{}" : jsonb_to_utf8(PG_GETARG_DATUM(2));
    dt_result_set** json = OWNER_OF(dt_result_set);

    check(dt_import(content, format, options, json));

    Datum model = large_jsonb_from_utf8(dt_result_set_cell(*json, 0, 0));

    release(json);
    return model;
}

PG_FUNCTION_INFO_V1(decision_tree_import_text);
Datum decision_tree_import_text(PG_FUNCTION_ARGS) {
    const char* content = text_to_utf8(required_argument(fcinfo, 0, "content"));

    return import(fcinfo, (dt_bytes){content, strlen(content)});
}

PG_FUNCTION_INFO_V1(decision_tree_import_bytea);
Datum decision_tree_import_bytea(PG_FUNCTION_ARGS) {
    const bytea* content = DatumGetByteaPP(required_argument(fcinfo, 0, "content"));

    return import(fcinfo, (dt_bytes){VARDATA_ANY(content), VARSIZE_ANY_EXHDR(content)});
}

PG_FUNCTION_INFO_V1(decision_tree_export_onnx);
Datum decision_tree_export_onnx(PG_FUNCTION_ARGS) {
    const char* options = jsonb_to_utf8(PG_GETARG_DATUM(1));
    dt_file** file = OWNER_OF(dt_file);
    dt_bytes bytes = {0};

    check(dt_export_onnx(whole_model_argument(fcinfo), options, file, &bytes));

    // A bytea is laid out as a text is.
    text* result = cstring_to_text_with_len(bytes.data, (int)bytes.size);

    release(file);
    PG_RETURN_BYTEA_P(result);
}
