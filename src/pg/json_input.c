#include "postgres.h"

#include "access/parallel.h"
#include "access/xact.h"
#include "catalog/pg_type.h"
#include "miscadmin.h"
#include "optimizer/optimizer.h"
#include "utils/builtins.h"
#include "utils/jsonb.h"

#include "pg/binding.h"
#include "pg/datum_text.h"
#include "pg/json_input.h"
#include "pg/json_member.h"
#include "pg/unpacker.h"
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
                errhint("Its keys must be the columns' exact names, such as \"%s\".%s",
                        from_utf8(features.items[0]), hint_on_names(model)));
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

// Of the processes that share a query, only one speaks.
static bool gives_notices(void) {
    return ParallelWorkerNumber == (IsParallelWorker() && !parallel_leader_participation ? 0 : -1);
}

static void advise_on_near_key(CompiledModel* model, Jsonb* object) {
    static TimestampTz advised_in;
    JsonbIterator* members;
    JsonbIteratorToken token;
    JsonbValue key;

    if (advised_in == GetCurrentStatementStartTimestamp() || !gives_notices()) {
        return;
    }
    members = JsonbIteratorInit(&object->root);
    while ((token = JsonbIteratorNext(&members, &key, true)) != WJB_DONE) {
        const char* name = token == WJB_KEY ? pnstrdup(key.val.string.val, key.val.string.len) : "";
        int input = -1;

        CHECK_FOR_INTERRUPTS();
        if (token == WJB_KEY) {
            check(dt_model_input_near(model->core, to_utf8(name), &input));
        }
        if (input >= 0 && member(object, model->input_names[input], &key) == NULL) {
            advised_in = GetCurrentStatementStartTimestamp();
            ereport(NOTICE,
                    errmsg("the JSON key \"%s\" is ignored, and feature \"%s\" is taken as NULL",
                           name, model->input_names[input]),
                    errhint("If they are meant to be the same, spell the key as the feature."));
            return;
        }
    }
}

static void make_unpackers(CompiledModel* model) {
    MemoryContext outer = MemoryContextSwitchTo(model->context);
    List* unpackers = NIL;

    for (int i = 0; i < (int)model->info->input_count; i++) {
        const dt_feature* input = &model->info->inputs[i];
        int position = i;
        ListCell* cell;
        if (input->accessor == NULL) {
            continue;
        }
        foreach (cell, unpackers) {
            int first = ((Unpacker*)lfirst(cell))->position;
            position = strcmp(model->info->inputs[first].name, input->name) == 0 ? first : position;
        }
        unpackers =
            add_accessor(unpackers, position, type_for_json_member(input->accessor->container),
                         input->accessor, input->type, i);
    }
    model->json_unpackers = unpackers;
    MemoryContextSwitchTo(outer);
}

// Returns how many inputs come from members that the object has.
static size_t read_containers(CompiledModel* model, Jsonb* object) {
    size_t matched = 0;
    ListCell* cell;

    foreach (cell, model->json_unpackers) {
        Unpacker* unpacker = lfirst(cell);
        const char* column = model->input_names[unpacker->position];
        JsonbValue found;
        bool is_there = member(object, column, &found) != NULL;
        bool is_null = !is_there || found.type == jbvNull;
        dt_container container = model->info->inputs[unpacker->position].accessor->container;
        unpack_column(unpacker, is_null ? 0 : datum_for_json_member(container, column, &found),
                      is_null, model->row);
        matched += is_there ? list_length(unpacker->outputs) : 0;
    }
    return matched;
}

static void read_object(CompiledModel* model, Jsonb* object) {
    size_t matched = 0;

    if (!JB_ROOT_IS_OBJECT(object)) {
        ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
                errmsg("the input is JSON, but not an object"), errhint(INPUT_HINT));
    }
    for (size_t i = 0; i < model->info->input_count; i++) {
        if (model->info->inputs[i].accessor != NULL) {
            if (model->json_unpackers == NIL) {
                make_unpackers(model);
            }
            continue;
        }
        JsonbValue found;
        const JsonbValue* value = member(object, model->input_names[i], &found);

        matched += value != NULL ? 1 : 0;
        read_member(value, &model->info->inputs[i], &model->row[i]);
    }
    matched += read_containers(model, object);
    if (matched == 0) {
        check_has_a_feature(model, object);
    }
    if (matched < model->info->input_count && JB_ROOT_COUNT(object) > 0) {
        advise_on_near_key(model, object);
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
