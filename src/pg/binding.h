// Where a model's inputs lie among a row's fields. A model keeps its most recent bindings.
#pragma once

#include "access/htup.h"
#include "access/tupdesc.h"
#include "utils/array.h"

#include "abi/predict.h"
#include "pg/model_cache.h"
#include "pg/prefetch.h"
#include "pg/values.h"

#define USUAL_TUPLE_BYTES 192

// Equal bytes mean equal names and types.
typedef struct Layout {
    const char* bytes;
    Size length;
} Layout;

typedef struct BoundInput {
    int position;
    ValueReader reader;
} BoundInput;

typedef struct Binding {
    Layout layout;
    TupleDesc columns;
    BoundInput* inputs;       // the model's
    List* unpackers;          // for those of them that come from inside a column
    dt_walk* walk;            // NULL if the model needs every input of every row
    BoundInput* first_inputs; // the walk's
    int first_count;
    int pointer_field; // one that may point into the row's page, or -1

    // Room for a row that comes whole.
    Datum* datums;
    bool* nulls;
    NullableDatum* fields;
} Binding;

// Returns a sentence to append to the hint about a missing column. It may be empty.
const char* hint_on_names(const CompiledModel* model);

// For columns that come as the arguments from `first` on, with their names in `names`. Good for as
// long as model_cache_generation stays.
const Binding* bind_arguments(CompiledModel* model, FunctionCallInfo fcinfo, int first,
                              ArrayType* names);

// Puts the row's values in the fields of the binding that it returns.
const Binding* bind_tuple(CompiledModel* model, HeapTupleHeader row);

// Fills model->row.
void read_all_inputs(CompiledModel* model, const Binding* binding, const NullableDatum* fields);

// For take_fields(): gives a walk what it wants, until it arrives or the model has the whole row.
void finish_walk(CompiledModel* model, const Binding* binding, const NullableDatum* fields,
                 int wanted);

static pg_attribute_always_inline void read_input(BoundInput* input, const NullableDatum* fields,
                                                  dt_value* value) {
    read_value(&input->reader, fields[input->position].value, fields[input->position].isnull,
               value);
}

// Gives the model a row.
static pg_attribute_always_inline void take_fields(CompiledModel* model, const Binding* binding,
                                                   const NullableDatum* fields) {
    int wanted = DT_WALK_NEEDS_ROW;

    if (binding->pointer_field >= 0) {
        prefetch_next_tuples(DatumGetPointer(fields[binding->pointer_field].value),
                             USUAL_TUPLE_BYTES);
    }
    if (binding->walk != NULL) {
        BoundInput* inputs = binding->first_inputs;
        dt_value* values = model->row;

        for (int i = 0, count = binding->first_count; i < count; i++) {
            read_input(&inputs[i], fields, &values[i]);
        }
        check(dt_walk_start(binding->walk, (const dt_field*)fields, values, &wanted));
    }
    if (unlikely(wanted != DT_WALK_ARRIVED)) {
        finish_walk(model, binding, fields, wanted);
    }
}
