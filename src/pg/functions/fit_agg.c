// fit_agg: a training for each group.
#include "postgres.h"

#include "access/htup_details.h"
#include "utils/builtins.h"
#include "utils/datum.h"
#include "utils/lsyscache.h"
#include "utils/typcache.h"

#include "pg/batch.h"
#include "pg/identifiers.h"
#include "pg/source.h"
#include "pg/study.h"

// Each group holds a batch, and there may be very many.
#define BATCH_ROWS 16

enum { ARG_STATE, ARG_ROW, ARG_TARGET, ARG_ALGORITHM, ARG_OPTIONS, ARG_COUNT };

// What the groups of one call share.
typedef struct RowType {
    Oid type;
    int32 modifier;
    TupleDesc descriptor;
    Datum* datums;
    bool* nulls;
    Source source;
    int* positions; // of the source's columns, which leave out dropped ones
    List* notices_sent;
    MemoryContext context;
} RowType;

typedef struct GroupTraining {
    RowType* row_type;
    NullableDatum arguments[ARG_COUNT];
    dt_study** study;
    Batch batch;
} GroupTraining;

static RowType* describe_row_type(HeapTupleHeader row, MemoryContext context) {
    MemoryContext outer = MemoryContextSwitchTo(context);
    RowType* described = palloc0(sizeof *described);

    described->context = context;
    described->type = HeapTupleHeaderGetTypeId(row);
    described->modifier = HeapTupleHeaderGetTypMod(row);

    TupleDesc columns = lookup_rowtype_tupdesc_copy(described->type, described->modifier);

    described->descriptor = columns;
    described->datums = palloc(sizeof(Datum) * columns->natts);
    described->nulls = palloc(sizeof(bool) * columns->natts);
    described->positions = palloc(sizeof(int) * columns->natts);
    reserve_columns(&described->source, columns->natts);
    for (int i = 0; i < columns->natts; i++) {
        Form_pg_attribute column = TupleDescAttr(columns, i);

        if (!column->attisdropped) {
            described->positions[described->source.column_count] = i;
            add_column(&described->source, NameStr(column->attname), column->atttypid,
                       is_identifier(get_typ_typrelid(described->type), (AttrNumber)(i + 1)));
        }
    }
    MemoryContextSwitchTo(outer);
    return described;
}

static GroupTraining* start_group(FunctionCallInfo fcinfo, RowType* row_type) {
    MemoryContext context;

    if (!AggCheckCallContext(fcinfo, &context)) {
        ereport(ERROR, errcode(ERRCODE_FEATURE_NOT_SUPPORTED),
                errmsg("this function may be called only by its aggregate"));
    }

    dt_request request = training_request(fcinfo, ARG_ALGORITHM);

    request.target = text_to_utf8(required_argument(fcinfo, ARG_TARGET, "target"));
    request.columns = row_type->source.columns;
    request.column_count = row_type->source.column_count;
    request.options_name_columns = true;

    MemoryContext outer = MemoryContextSwitchTo(context);
    GroupTraining* group = palloc0(sizeof *group);

    group->row_type = row_type;
    for (int i = ARG_TARGET; i < PG_NARGS(); i++) {
        group->arguments[i].isnull = PG_ARGISNULL(i);
        if (!PG_ARGISNULL(i)) {
            group->arguments[i].value = PointerGetDatum(PG_DETOAST_DATUM_COPY(PG_GETARG_DATUM(i)));
        }
    }
    group->study = OWNER_OF(dt_study);
    check(dt_training_create(&request, group->study));
    init_batch(&group->batch, *group->study, row_type->source.types, BATCH_ROWS, false);
    for (int i = 0; i < group->batch.column_count; i++) {
        group->batch.positions[i] = row_type->positions[group->batch.positions[i]];
    }
    MemoryContextSwitchTo(outer);
    return group;
}

// Were the first row's taken, the model would depend on the order of the rows.
static void check_same_arguments(FunctionCallInfo fcinfo, const GroupTraining* group) {
    for (int i = ARG_TARGET; i < PG_NARGS(); i++) {
        if (PG_ARGISNULL(i) != group->arguments[i].isnull ||
            (!PG_ARGISNULL(i) &&
             !datum_image_eq(PG_GETARG_DATUM(i), group->arguments[i].value, false, -1))) {
            ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
                    errmsg("the target, algorithm or options of fit_agg differ within a group"),
                    errhint("Pass constants, or group by them too."));
        }
    }
}

PG_FUNCTION_INFO_V1(decision_tree_fit_row);
Datum decision_tree_fit_row(PG_FUNCTION_ARGS) {
    GroupTraining* group =
        PG_ARGISNULL(ARG_STATE) ? NULL : (GroupTraining*)PG_GETARG_POINTER(ARG_STATE);

    if (PG_ARGISNULL(ARG_ROW)) {
        fcinfo->isnull = group == NULL;
        PG_RETURN_POINTER(group);
    }

    HeapTupleHeader row = PG_GETARG_HEAPTUPLEHEADER(ARG_ROW);
    HeapTupleData tuple = {.t_len = HeapTupleHeaderGetDatumLength(row), .t_data = row};

    if (fcinfo->flinfo->fn_extra == NULL) {
        fcinfo->flinfo->fn_extra = describe_row_type(row, fcinfo->flinfo->fn_mcxt);
    }

    RowType* row_type = fcinfo->flinfo->fn_extra;

    if (HeapTupleHeaderGetTypeId(row) != row_type->type ||
        HeapTupleHeaderGetTypMod(row) != row_type->modifier) {
        ereport(ERROR, errcode(ERRCODE_DATATYPE_MISMATCH),
                errmsg("the rows given to fit_agg differ in type"),
                errhint("Pass the rows of one table or subquery."));
    }
    if (group == NULL) {
        group = start_group(fcinfo, row_type);
    }
    check_same_arguments(fcinfo, group);
    heap_deform_tuple(&tuple, row_type->descriptor, row_type->datums, row_type->nulls);
    add_row(&group->batch, row_type->datums, row_type->nulls);
    PG_RETURN_POINTER(group);
}

PG_FUNCTION_INFO_V1(decision_tree_fit_group);
Datum decision_tree_fit_group(PG_FUNCTION_ARGS) {
    GroupTraining* group = (GroupTraining*)PG_GETARG_POINTER(0);

    flush_batch(&group->batch);
    finish_study(*group->study, &group->row_type->notices_sent, group->row_type->context);

    Datum model = trained_model(*group->study);

    release(group->study);
    return model;
}
