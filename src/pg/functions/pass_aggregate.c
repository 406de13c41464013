// The aggregate that runs a training's passes, in parallel workers and on shards, and its helpers.
#include "postgres.h"

#include "access/htup_details.h"
#include "catalog/pg_type.h"
#include "funcapi.h"
#include "utils/builtins.h"
#include "utils/typcache.h"

#include "pg/batch.h"
#include "pg/version.h"

enum { ARG_STATE, ARG_REQUEST, ARG_FIRST_COLUMN };

typedef struct PassState {
    dt_pass** pass;
    Batch batch; // unused in a state that merges others
    Datum* datums;
    bool* nulls;
    List* packs; // for each argument, the row type that it packs its columns in, if they are packed
    MemoryContext context;
    bytea* answer; // NULL until the pass has ended
} PassState;

static PassState* new_state(MemoryContext context) {
    PassState* state = MemoryContextAllocZero(context, sizeof *state);

    state->pass = new_owner(context);
    state->context = context;
    return state;
}

static dt_bytes bytes_of(Datum value) {
    const bytea* bytes = DatumGetByteaPP(value);

    return (dt_bytes){VARDATA_ANY(bytes), VARSIZE_ANY_EXHDR(bytes)};
}

static HeapTupleHeader pack_argument(FunctionCallInfo fcinfo, int number) {
    return DatumGetHeapTupleHeader(required_argument(fcinfo, number, "a pack of columns"));
}

static PassState* start_pass(FunctionCallInfo fcinfo) {
    MemoryContext outer = MemoryContextSwitchTo(aggregate_context(fcinfo));
    PassState* state = new_state(CurrentMemoryContext);
    Oid* types = palloc(sizeof(Oid) * PG_NARGS());
    bool is_packed = true;

    for (int i = ARG_FIRST_COLUMN; i < PG_NARGS(); i++) {
        types[i - ARG_FIRST_COLUMN] = get_fn_expr_argtype(fcinfo->flinfo, i);
        is_packed = is_packed && types[i - ARG_FIRST_COLUMN] == RECORDOID;
    }

    int count = is_packed ? 0 : PG_NARGS() - ARG_FIRST_COLUMN;
    for (int i = ARG_FIRST_COLUMN; is_packed && i < PG_NARGS(); i++) {
        HeapTupleHeader pack = pack_argument(fcinfo, i);
        TupleDesc columns = lookup_rowtype_tupdesc_copy(HeapTupleHeaderGetTypeId(pack),
                                                        HeapTupleHeaderGetTypMod(pack));

        state->packs = lappend(state->packs, columns);
        types = repalloc(types, sizeof(Oid) * (count + columns->natts));
        for (int column = 0; column < columns->natts; column++) {
            types[count++] = TupleDescAttr(columns, column)->atttypid;
        }
    }
    check(dt_pass_create(bytes_of(required_argument(fcinfo, ARG_REQUEST, "request")), state->pass));
    init_pass_batch(&state->batch, *state->pass, types, count);
    state->datums = palloc(sizeof(Datum) * count);
    state->nulls = palloc(sizeof(bool) * count);
    MemoryContextSwitchTo(outer);
    return state;
}

static void unpack(FunctionCallInfo fcinfo, PassState* state) {
    for (int i = 0, first = 0; i < list_length(state->packs); i++) {
        TupleDesc columns = list_nth(state->packs, i);
        HeapTupleHeader pack = pack_argument(fcinfo, ARG_FIRST_COLUMN + i);
        HeapTupleData tuple = {.t_len = HeapTupleHeaderGetDatumLength(pack), .t_data = pack};

        if (HeapTupleHeaderGetTypeId(pack) != columns->tdtypeid ||
            HeapTupleHeaderGetTypMod(pack) != columns->tdtypmod) {
            ereport(ERROR, errcode(ERRCODE_DATATYPE_MISMATCH),
                    errmsg("the rows given to a pass differ in type"));
        }
        heap_deform_tuple(&tuple, columns, state->datums + first, state->nulls + first);
        first += columns->natts;
    }
}

PG_FUNCTION_INFO_V1(decision_tree_pass_row);
Datum decision_tree_pass_row(PG_FUNCTION_ARGS) {
    PassState* state =
        PG_ARGISNULL(ARG_STATE) ? start_pass(fcinfo) : (PassState*)PG_GETARG_POINTER(ARG_STATE);

    unpack(fcinfo, state);
    for (int i = ARG_FIRST_COLUMN; state->packs == NIL && i < PG_NARGS(); i++) {
        state->datums[i - ARG_FIRST_COLUMN] = PG_GETARG_DATUM(i);
        state->nulls[i - ARG_FIRST_COLUMN] = PG_ARGISNULL(i);
    }
    add_row(&state->batch, state->datums, state->nulls);
    PG_RETURN_POINTER(state);
}

// The counts are freed at once, as other passes may follow in the query.
static void end_pass(PassState* state) {
    dt_bytes answer;

    if (state->batch.pass != NULL) {
        flush_batch(&state->batch);
    }
    check(dt_pass_answer(*state->pass, &answer));
    state->answer = MemoryContextAlloc(state->context, VARHDRSZ + answer.size);
    SET_VARSIZE(state->answer, VARHDRSZ + answer.size);
    memcpy(VARDATA(state->answer), answer.data, answer.size);
    release(state->pass);
}

// This serializes and finalizes. A rescanned hash aggregate calls it again on the same state.
PG_FUNCTION_INFO_V1(decision_tree_pass_answer);
Datum decision_tree_pass_answer(PG_FUNCTION_ARGS) {
    PassState* state = (PassState*)PG_GETARG_POINTER(0);

    if (state->answer == NULL) {
        end_pass(state);
    }
    PG_RETURN_BYTEA_P(state->answer);
}

// An answer stays in its bytes until it is merged.
PG_FUNCTION_INFO_V1(decision_tree_pass_deserialize);
Datum decision_tree_pass_deserialize(PG_FUNCTION_ARGS) {
    return PG_GETARG_DATUM(0);
}

PG_FUNCTION_INFO_V1(decision_tree_pass_combine);
Datum decision_tree_pass_combine(PG_FUNCTION_ARGS) {
    PassState* state = PG_ARGISNULL(0) ? NULL : (PassState*)PG_GETARG_POINTER(0);

    if (!PG_ARGISNULL(1)) {
        state = state != NULL ? state : new_state(aggregate_context(fcinfo));
        check(dt_pass_merge(state->pass, bytes_of(PG_GETARG_DATUM(1))));
    }
    fcinfo->isnull = state == NULL;
    PG_RETURN_POINTER(state);
}

// ROW(), as a function, which postgres_fdw will send to another server.
PG_FUNCTION_INFO_V1(decision_tree_pack);
Datum decision_tree_pack(PG_FUNCTION_ARGS) {
    Datum datums[FUNC_MAX_ARGS];
    bool nulls[FUNC_MAX_ARGS];

    if (fcinfo->flinfo->fn_extra == NULL) {
        MemoryContext outer = MemoryContextSwitchTo(fcinfo->flinfo->fn_mcxt);
        TupleDesc columns = CreateTemplateTupleDesc(PG_NARGS());

        for (int i = 0; i < PG_NARGS(); i++) {
            Oid type = argument_type(fcinfo, i);

            if (!reader_for_type(type, &(ValueReader){0}) || type == UNKNOWNOID) {
                ereport(ERROR, errcode(ERRCODE_DATATYPE_MISMATCH),
                        errmsg("type %s is not supported", format_type_be(type)));
            }
            TupleDescInitEntry(columns, (AttrNumber)(i + 1), psprintf("f%d", i + 1), type, -1, 0);
        }
        fcinfo->flinfo->fn_extra = BlessTupleDesc(columns);
        MemoryContextSwitchTo(outer);
    }
    for (int i = 0; i < PG_NARGS(); i++) {
        datums[i] = PG_GETARG_DATUM(i);
        nulls[i] = PG_ARGISNULL(i);
    }
    return HeapTupleGetDatum(heap_form_tuple(fcinfo->flinfo->fn_extra, datums, nulls));
}

PG_FUNCTION_INFO_V1(decision_tree_check_version);
Datum decision_tree_check_version(PG_FUNCTION_ARGS) {
    check_same_version(extension_version(),
                       TextDatumGetCString(required_argument(fcinfo, 0, "version")));
    PG_RETURN_BOOL(true);
}
