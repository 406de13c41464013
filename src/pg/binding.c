#include "postgres.h"

#include "access/htup_details.h"
#include "catalog/pg_type.h"
#include "utils/builtins.h"
#include "utils/memutils.h"
#include "utils/typcache.h"

#include "pg/binding.h"
#include "pg/unpacker.h"

#define MOST_BINDINGS 16

StaticAssertDecl(sizeof(dt_field) == sizeof(NullableDatum) &&
                     offsetof(dt_field, is_null) == offsetof(NullableDatum, isnull),
                 "the core walks over arguments where they lie");

const char* hint_on_names(const CompiledModel* model) {
    return dt_model_is_imported(model->core)
               ? " The option \"features\" of import gives the features other names."
               : "";
}

static int position_of(const CompiledModel* model, TupleDesc columns, const char* name) {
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
                       : errhint("Add it, as NULL if it is unknown, or rename a column with AS.%s",
                                 hint_on_names(model)));
}

static void place_inputs(const CompiledModel* model, Binding* binding) {
    size_t inputs = model->info->input_count;
    dt_place* places = palloc(sizeof *places * inputs);
    dt_walk** walk = OWNER_OF(dt_walk);

    binding->inputs = palloc(sizeof(BoundInput) * inputs);
    for (size_t i = 0; i < inputs; i++) {
        int position = position_of(model, binding->columns, model->input_names[i]);
        Oid type = TupleDescAttr(binding->columns, position)->atttypid;
        ValueReader reader;

        const dt_feature* input = &model->info->inputs[i];
        if (input->accessor != NULL) {
            binding->inputs[i] = (BoundInput){position};
            binding->unpackers = add_accessor(binding->unpackers, position, type, input->accessor,
                                              input->type, (int)i);
            continue;
        }
        if (!reader_for_type(type, &reader)) {
            ereport(ERROR, errcode(ERRCODE_DATATYPE_MISMATCH),
                    errmsg("column \"%s\" has type %s, which cannot be a feature",
                           model->input_names[i], format_type_be(type)),
                    errhint("Cast it as it was cast for training."));
        }
        reader = reader_towards(reader, model->info->inputs[i].type);
        reader.origin.column = model->info->inputs[i].name;

        // Text that is read as an interval may turn out to be none.
        bool may_stay_text = reader.type == DT_INTERVAL && reader.storage != STORED_INTERVAL;

        binding->inputs[i] = (BoundInput){position, reader};
        places[i] = (dt_place){position, may_stay_text ? DT_TEXT : reader.type, reader.width,
                               reader.is_verbatim};
    }
    if (binding->unpackers == NIL) {
        check(dt_walk_create(model->core, places, walk));
    }
    binding->walk = *walk;
    if (*walk != NULL) {
        const uint32_t* first;

        binding->first_count = (int)dt_walk_first_inputs(*walk, &first);
        binding->first_inputs = palloc(sizeof(BoundInput) * binding->first_count);
        for (int i = 0; i < binding->first_count; i++) {
            binding->first_inputs[i] = binding->inputs[first[i]];
        }
    }
}

static const Binding* add_binding(CompiledModel* model, Layout layout, TupleDesc columns) {
    // It joins the model only once it is whole, so that failures do not pile up there.
    MemoryContext context =
        AllocSetContextCreate(CurrentMemoryContext, "decision_tree binding", ALLOCSET_SMALL_SIZES);
    MemoryContext outer = MemoryContextSwitchTo(context);
    Binding* binding = palloc(sizeof *binding);

    *binding = (Binding){
        .layout = {memcpy(palloc(layout.length), layout.bytes, layout.length), layout.length},
        .columns = CreateTupleDescCopyConstr(columns),
        .datums = palloc(sizeof(Datum) * columns->natts),
        .nulls = palloc(sizeof(bool) * columns->natts),
        .pointer_field = -1,
        .fields = palloc0(sizeof(NullableDatum) * columns->natts),
    };
    for (int i = 0; i < columns->natts; i++) {
        binding->pointer_field =
            TupleDescAttr(columns, i)->attlen == -1 ? i : binding->pointer_field;
    }
    place_inputs(model, binding);
    MemoryContextSetParent(context, model->context);
    MemoryContextSwitchTo(model->context);
    if (list_length(model->bindings) == MOST_BINDINGS) {
        MemoryContextDelete(GetMemoryChunkContext(llast(model->bindings)));
        model->bindings = list_delete_last(model->bindings);
        model_cache_generation++;
    }
    model->bindings = lcons(binding, model->bindings);
    MemoryContextSwitchTo(outer);
    return binding;
}

static const Binding* find_binding(const CompiledModel* model, Layout layout) {
    ListCell* cell;

    foreach (cell, model->bindings) {
        const Binding* binding = lfirst(cell);

        if (binding->layout.length == layout.length &&
            memcmp(binding->layout.bytes, layout.bytes, layout.length) == 0) {
            return binding;
        }
    }
    return NULL;
}

static TupleDesc describe_arguments(ArrayType* names, const Oid* types, int count) {
    TupleDesc columns = CreateTemplateTupleDesc(count);
    Datum* elements;
    int name_count;

    deconstruct_array(names, TEXTOID, -1, false, TYPALIGN_INT, &elements, NULL, &name_count);
    if (name_count != count) {
        ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
                errmsg("the names number %d, but the columns %d", name_count, count),
                errhint("Pass one name for each column."));
    }
    for (int i = 0; i < count; i++) {
        TupleDescInitEntry(columns, (AttrNumber)(i + 1), TextDatumGetCString(elements[i]), types[i],
                           -1, 0);
    }
    return columns;
}

const Binding* bind_arguments(CompiledModel* model, FunctionCallInfo fcinfo, int first,
                              ArrayType* names) {
    int count = PG_NARGS() - first;
    Size length = VARSIZE(names) + sizeof(Oid) * count;
    char* bytes = memcpy(palloc(length), names, VARSIZE(names));
    Oid types[FUNC_MAX_ARGS];

    for (int i = 0; i < count; i++) {
        types[i] = get_fn_expr_argtype(fcinfo->flinfo, first + i);
    }
    memcpy(bytes + VARSIZE(names), types, sizeof(Oid) * count);

    Layout layout = {bytes, length};
    const Binding* binding = find_binding(model, layout);

    return binding != NULL ? binding
                           : add_binding(model, layout, describe_arguments(names, types, count));
}

const Binding* bind_tuple(CompiledModel* model, HeapTupleHeader row) {
    Oid type = HeapTupleHeaderGetTypeId(row);
    int32 modifier = HeapTupleHeaderGetTypMod(row);
    uint64 present_columns = assign_record_type_identifier(type, modifier);
    Layout layout = {(const char*)&present_columns, sizeof present_columns};
    const Binding* binding = find_binding(model, layout);
    HeapTupleData tuple = {.t_len = HeapTupleHeaderGetDatumLength(row), .t_data = row};

    if (binding == NULL) {
        binding = add_binding(model, layout, lookup_rowtype_tupdesc_copy(type, modifier));
    }
    heap_deform_tuple(&tuple, binding->columns, binding->datums, binding->nulls);
    for (size_t i = 0; i < model->info->input_count; i++) {
        int position = binding->inputs[i].position;

        binding->fields[position] =
            (NullableDatum){binding->datums[position], binding->nulls[position]};
    }
    return binding;
}

void read_all_inputs(CompiledModel* model, const Binding* binding, const NullableDatum* fields) {
    ListCell* cell;

    for (int i = 0; i < (int)model->info->input_count; i++) {
        if (model->info->inputs[i].accessor == NULL) {
            read_input(&binding->inputs[i], fields, &model->row[i]);
        }
    }
    foreach (cell, binding->unpackers) {
        Unpacker* unpacker = lfirst(cell);
        unpack_column(unpacker, fields[unpacker->position].value, fields[unpacker->position].isnull,
                      model->row);
    }
}

void finish_walk(CompiledModel* model, const Binding* binding, const NullableDatum* fields,
                 int wanted) {
    while (wanted >= 0) {
        dt_value value;

        read_input(&binding->inputs[wanted], fields, &value);
        check(dt_walk_on(binding->walk, &value, &wanted));
    }
    if (wanted == DT_WALK_NEEDS_ROW) {
        read_all_inputs(model, binding, fields);
        check(dt_model_take_row(model->core, model->row));
    }
}
