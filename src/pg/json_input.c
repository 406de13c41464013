#include "postgres.h"

#include "catalog/pg_type.h"
#include "utils/builtins.h"
#include "utils/jsonb.h"

#include "pg/datum_text.h"
#include "pg/json_input.h"
#include "pg/values.h"

static const JsonbValue* member(Jsonb* object, const char* key, JsonbValue* found) {
    return getKeyJsonValueFromContainer(&object->root, key, (int)strlen(key), found);
}

static void check_has_a_feature(const CompiledModel* model, Jsonb* object) {
    dt_strings features = model->info->feature_names;
    JsonbValue found;

    for (size_t i = 0; i < features.count; i++) {
        if (member(object, from_utf8(features.items[i]), &found) != NULL) {
            return;
        }
    }
    if (features.count > 0 && JB_ROOT_COUNT(object) > 0) {
        ereport(ERROR, errcode(ERRCODE_UNDEFINED_COLUMN),
                errmsg("the JSON object has none of the model's features"),
                errhint("Its keys must be the columns' exact names, such as \"%s\".",
                        from_utf8(features.items[0])));
    }
}

static void read_member(const JsonbValue* json, const dt_feature* input, dt_value* value) {
    ValueReader reader;
    Datum datum;

    switch (json == NULL ? jbvNull : json->type) {
    case jbvNull:
        *value = (dt_value){.is_null = true};
        return;
    case jbvBool:
        *value = (dt_value){.type = DT_BOOLEAN, .bits = json->val.boolean};
        return;
    case jbvNumeric:
        reader = (ValueReader){STORED_NUMERIC, DT_NUMERIC};
        datum = NumericGetDatum(json->val.numeric);
        break;
    case jbvString:
        reader = (ValueReader){STORED_CSTRING, DT_TEXT};
        datum = CStringGetDatum(pnstrdup(json->val.string.val, json->val.string.len));
        break;
    default:
        ereport(
            ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
            errmsg("the value of column \"%s\" is a JSON array or object", from_utf8(input->name)),
            errhint("Pass a string, a number, a boolean or null."));
    }
    reader = reader_towards(reader, input->type);
    reader.origin.column = input->name;
    read_value(&reader, datum, false, value);
}

static void read_object(CompiledModel* model, Jsonb* object) {
    bool has_input = false;

    if (!JB_ROOT_IS_OBJECT(object)) {
        ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
                errmsg("the input is JSON, but not an object"), errhint(INPUT_HINT));
    }
    for (size_t i = 0; i < model->info->input_count; i++) {
        JsonbValue found;
        const JsonbValue* value = member(object, model->input_names[i], &found);

        has_input = has_input || value != NULL;
        read_member(value, &model->info->inputs[i], &model->row[i]);
    }
    if (!has_input) {
        check_has_a_feature(model, object);
    }
}

static void hint_at_input(void* unused) {
    if (geterrcode() == ERRCODE_INVALID_TEXT_REPRESENTATION) {
        errhint(INPUT_HINT);
    }
}

// Text that is not JSON is most often one column, passed in place of its row.
static Jsonb* parse_input(const char* text) {
    ErrorContextCallback on_error = {error_context_stack, hint_at_input, NULL};

    error_context_stack = &on_error;
    Datum json = DirectFunctionCall1(jsonb_in, CStringGetDatum(text));
    error_context_stack = on_error.previous;

    return DatumGetJsonbP(json);
}

void read_json(CompiledModel* model, Oid type, Datum input) {
    read_object(model,
                type == JSONBOID ? DatumGetJsonbP(input) : parse_input(datum_text(type, input)));
}
