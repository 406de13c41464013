#include "postgres.h"

#include "access/htup_details.h"
#include "catalog/pg_type.h"
#include "utils/builtins.h"
#include "utils/jsonb.h"
#include "utils/lsyscache.h"
#include "utils/memutils.h"
#include "utils/typcache.h"

#include "pg/input_row.h"
#include "pg/values.h"

#define MOST_BINDINGS 16
#define INPUT_HINT "Pass a whole row, such as t or NEW, or a JSON object."

// Where a model's inputs lie in one row type.
typedef struct Binding {
    uint64 row_type; // PostgreSQL's identifier of the type's present columns
    TupleDesc columns;
    Datum* datums;
    bool* nulls;
    int* positions;
    ValueReader* readers;
} Binding;

static int position_of(TupleDesc columns, const char* name) {
    List* names = NIL;
    int position = -1;

    for (int i = 0; i < columns->natts; i++) {
        if (!TupleDescAttr(columns, i)->attisdropped) {
            char* column = NameStr(TupleDescAttr(columns, i)->attname);

            if (strcmp(column, name) != 0) {
                names = lappend(names, column);
            } else if (position < 0) {
                position = i;
            } else {
                ereport(ERROR, errcode(ERRCODE_AMBIGUOUS_COLUMN),
                        errmsg("the row has more than one column named \"%s\"", name),
                        errhint("Give the columns different names with AS."));
            }
        }
    }
    if (position >= 0) {
        return position;
    }

    bool is_unnamed = names == NIL || strcmp(linitial(names), "f1") == 0;

    ereport(ERROR, errcode(ERRCODE_UNDEFINED_COLUMN),
            errmsg("the row has no column \"%s\", which the model tests", name),
            is_unnamed ? errhint("ROW(...) names no columns. Pass a subquery's row instead.")
                       : errhint("Add it, as NULL if it is unknown, or rename a column with AS."));
}

static Binding* make_binding(const CompiledModel* model, TupleDesc columns) {
    size_t inputs = model->info->input_count;
    Binding* binding = palloc(sizeof *binding);

    binding->columns = columns;
    binding->datums = palloc(sizeof(Datum) * columns->natts);
    binding->nulls = palloc(sizeof(bool) * columns->natts);
    binding->positions = palloc(sizeof(int) * inputs);
    binding->readers = palloc(sizeof(ValueReader) * inputs);
    for (size_t i = 0; i < inputs; i++) {
        binding->positions[i] = position_of(columns, model->input_names[i]);

        Oid type = TupleDescAttr(columns, binding->positions[i])->atttypid;

        if (!reader_for_type(type, &binding->readers[i])) {
            ereport(ERROR, errcode(ERRCODE_DATATYPE_MISMATCH),
                    errmsg("column \"%s\" has type %s, which cannot be a feature",
                           model->input_names[i], format_type_be(type)),
                    errhint("Cast it as it was cast for training."));
        }
        binding->readers[i] = reader_towards(binding->readers[i], model->info->inputs[i].type);
    }
    return binding;
}

static const Binding* binding_for(CompiledModel* model, HeapTupleHeader row) {
    Oid type = HeapTupleHeaderGetTypeId(row);
    int32 modifier = HeapTupleHeaderGetTypMod(row);
    uint64 row_type = assign_record_type_identifier(type, modifier);
    ListCell* cell;

    foreach (cell, model->bindings) {
        if (((Binding*)lfirst(cell))->row_type == row_type) {
            return lfirst(cell);
        }
    }

    // It joins the model only once it is whole, so that failures do not pile up there.
    MemoryContext context =
        AllocSetContextCreate(CurrentMemoryContext, "decision_tree binding", ALLOCSET_SMALL_SIZES);
    MemoryContext outer = MemoryContextSwitchTo(context);
    Binding* binding = make_binding(model, lookup_rowtype_tupdesc_copy(type, modifier));

    binding->row_type = row_type;
    MemoryContextSetParent(context, model->context);
    MemoryContextSwitchTo(model->context);
    if (list_length(model->bindings) == MOST_BINDINGS) {
        MemoryContextDelete(GetMemoryChunkContext(llast(model->bindings)));
        model->bindings = list_delete_last(model->bindings);
    }
    model->bindings = lcons(binding, model->bindings);
    MemoryContextSwitchTo(outer);
    return binding;
}

static void read_row(CompiledModel* model, HeapTupleHeader row) {
    const Binding* binding = binding_for(model, row);
    HeapTupleData tuple = {.t_len = HeapTupleHeaderGetDatumLength(row), .t_data = row};

    heap_deform_tuple(&tuple, binding->columns, binding->datums, binding->nulls);
    for (size_t i = 0; i < model->info->input_count; i++) {
        int position = binding->positions[i];

        read_value(binding->readers[i], binding->datums[position], binding->nulls[position],
                   &model->row[i]);
    }
}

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

static void read_member(const JsonbValue* json, const char* name, dt_type wanted, dt_value* value) {
    ValueReader reader = {STORED_BOOL, DT_BOOLEAN};
    Datum datum = 0;

    switch (json == NULL ? jbvNull : json->type) {
    case jbvNull:
        *value = (dt_value){.is_null = true};
        return;
    case jbvBool:
        datum = BoolGetDatum(json->val.boolean);
        break;
    case jbvNumeric:
        reader = (ValueReader){STORED_NUMERIC, DT_NUMERIC};
        datum = NumericGetDatum(json->val.numeric);
        break;
    case jbvString:
        reader = (ValueReader){STORED_CSTRING, DT_TEXT};
        datum = CStringGetDatum(pnstrdup(json->val.string.val, json->val.string.len));
        break;
    default:
        ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
                errmsg("the value of column \"%s\" is a JSON array or object", name),
                errhint("Pass a string, a number, a boolean or null."));
    }
    read_value(reader_towards(reader, wanted), datum, false, value);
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
        read_member(value, model->input_names[i], model->info->inputs[i].type, &model->row[i]);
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

void read_input(CompiledModel* model, Oid type, Datum input) {
    Oid base = type == RECORDOID ? type : getBaseType(type);

    if (base == JSONBOID) {
        read_object(model, DatumGetJsonbP(input));
    } else if (type_is_rowtype(base)) {
        read_row(model, DatumGetHeapTupleHeader(input));
    } else if (base == TEXTOID || base == VARCHAROID || base == JSONOID || base == UNKNOWNOID) {
        read_object(model, parse_input(datum_text(base, input)));
    } else {
        ereport(ERROR, errcode(ERRCODE_DATATYPE_MISMATCH),
                errmsg("the input has type %s", format_type_be(type)), errhint(INPUT_HINT));
    }
}
