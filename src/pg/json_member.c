#include "postgres.h"

#include "catalog/pg_type.h"
#include "miscadmin.h"
#include "utils/array.h"
#include "utils/builtins.h"

#include "pg/container.h"
#include "pg/json_member.h"

Oid type_for_json_member(dt_container container) {
    return container <= DT_JSON       ? JSONBOID
           : container == DT_TSVECTOR ? TSVECTOROID
           : container == DT_MONEY    ? MONEYOID
                                      : TEXTARRAYOID;
}

static char* text_of(JsonbValue* json) {
    return json->type == jbvString ? pnstrdup(json->val.string.val, json->val.string.len)
                                   : JsonbToCString(NULL, &JsonbValueToJsonb(json)->root, 0);
}

static void refuse_shape(const char* wanted) {
    ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
            errmsg("the JSON value is not %s", wanted), errhint("Write it as to_jsonb would."));
}

// A vector comes as a string, which holds a JSON array.
static Datum text_array(JsonbValue* member) {
    Jsonb* json =
        member->type == jbvString
            ? DatumGetJsonbP(DirectFunctionCall1(jsonb_in, CStringGetDatum(text_of(member))))
            : JsonbValueToJsonb(member);
    ArrayBuildState* array = initArrayResult(TEXTOID, CurrentMemoryContext, false);
    JsonbIterator* elements = JsonbIteratorInit(&json->root);
    JsonbIteratorToken token;
    JsonbValue element;

    if (!JB_ROOT_IS_ARRAY(json) || JB_ROOT_IS_SCALAR(json)) {
        refuse_shape("an array");
    }
    while ((token = JsonbIteratorNext(&elements, &element, true)) != WJB_DONE) {
        CHECK_FOR_INTERRUPTS();
        if (token == WJB_ELEM) {
            if (element.type == jbvBinary) {
                refuse_shape("an array of one dimension");
            }
            accumArrayResult(array, CStringGetTextDatum(text_of(&element)), element.type == jbvNull,
                             TEXTOID, CurrentMemoryContext);
        }
    }
    return makeMdArrayResult(array, array->nelems > 0 ? 1 : 0, &array->nelems, &(int){1},
                             CurrentMemoryContext, false);
}

static Datum convert(dt_container container, JsonbValue* member) {
    if (container <= DT_JSON) {
        return JsonbPGetDatum(JsonbValueToJsonb(member));
    }
    if (container == DT_MONEY && member->type == jbvNumeric) {
        return DirectFunctionCall1(numeric_cash, NumericGetDatum(member->val.numeric));
    }
    if (container != DT_MONEY && container != DT_TSVECTOR) {
        return text_array(member);
    }
    if (member->type != jbvString) {
        refuse_shape("a string");
    }
    return DirectFunctionCall1(container == DT_MONEY ? cash_in : tsvectorin,
                               CStringGetDatum(text_of(member)));
}

Datum datum_for_json_member(dt_container container, const char* column, JsonbValue* member) {
    ErrorContextCallback on_error = {error_context_stack, name_container, (void*)to_utf8(column)};

    error_context_stack = &on_error;
    Datum datum = convert(container, member);
    error_context_stack = on_error.previous;
    return datum;
}
