// fit_agg: a training for each group.
#include "postgres.h"

#include "access/htup_details.h"
#include "miscadmin.h"
#include "utils/builtins.h"
#include "utils/datum.h"
#include "utils/lsyscache.h"
#include "utils/typcache.h"

#include "pg/batch.h"
#include "pg/identifiers.h"
#include "pg/job.h"
#include "pg/module.h"
#include "pg/source.h"

// Each group holds a batch, and there may be very many.
#define BATCH_ROWS 16

enum { ARG_STATE, ARG_ROW, ARG_TARGET, ARG_ALGORITHM, ARG_OPTIONS, ARG_COUNT };

// What the groups of one call share.
typedef struct RowType {
    TupleDesc descriptor; // of the last row
    Datum* datums;
    bool* nulls;
    Source source;
    List* notices_sent;
    MemoryContext context;
} RowType;

typedef struct GroupTraining {
    RowType* row_type;
    NullableDatum arguments[ARG_COUNT];
    dt_job** job;
    Batch batch;
    // Until a survey has found the features, the rows are kept.
    dt_request request;
    dt_job** survey;
    List* kept_rows;
    Size kept_bytes;
    MemoryContext context;
    Datum model; // 0 until it is trained
} GroupTraining;

static void take_descriptor(RowType* row_type, HeapTupleHeader row) {
    MemoryContext outer = MemoryContextSwitchTo(row_type->context);

    if (row_type->descriptor != NULL) {
        FreeTupleDesc(row_type->descriptor);
    }
    row_type->descriptor =
        lookup_rowtype_tupdesc_copy(HeapTupleHeaderGetTypeId(row), HeapTupleHeaderGetTypMod(row));
    MemoryContextSwitchTo(outer);
}

static RowType* describe_row_type(HeapTupleHeader row, MemoryContext context) {
    MemoryContext outer = MemoryContextSwitchTo(context);
    RowType* described = palloc0(sizeof *described);

    described->context = context;
    described->datums = palloc(sizeof(Datum) * MaxTupleAttributeNumber);
    described->nulls = palloc(sizeof(bool) * MaxTupleAttributeNumber);
    take_descriptor(described, row);

    TupleDesc columns = described->descriptor;

    reserve_columns(&described->source, columns->natts);
    for (int i = 0; i < columns->natts; i++) {
        Form_pg_attribute column = TupleDescAttr(columns, i);

        if (!column->attisdropped) {
            add_column(&described->source, pstrdup(NameStr(column->attname)), column->atttypid,
                       is_identifier(get_typ_typrelid(columns->tdtypeid), (AttrNumber)(i + 1)));
        }
    }
    MemoryContextSwitchTo(outer);
    return described;
}

static bool has_same_columns(TupleDesc columns, const Source* source) {
    int count = 0;

    for (int i = 0; i < columns->natts; i++) {
        Form_pg_attribute column = TupleDescAttr(columns, i);

        if (column->attisdropped) {
            continue;
        }
        if (count == source->column_count || column->atttypid != source->types[count] ||
            strcmp(NameStr(column->attname), source->names[count]) != 0) {
            return false;
        }
        count++;
    }
    return count == source->column_count;
}

// Into the source's columns. Under Citus, the rows of each shard may have a type of their own.
static void take_apart(HeapTupleHeader row, RowType* row_type) {
    HeapTupleData tuple = {.t_len = HeapTupleHeaderGetDatumLength(row), .t_data = row};

    if (HeapTupleHeaderGetTypeId(row) != row_type->descriptor->tdtypeid ||
        HeapTupleHeaderGetTypMod(row) != row_type->descriptor->tdtypmod) {
        take_descriptor(row_type, row);
        if (!has_same_columns(row_type->descriptor, &row_type->source)) {
            ereport(ERROR, errcode(ERRCODE_DATATYPE_MISMATCH),
                    errmsg("the rows given to fit_agg differ in type"),
                    errhint("Pass the rows of one table or subquery."));
        }
    }
    heap_deform_tuple(&tuple, row_type->descriptor, row_type->datums, row_type->nulls);
    for (int i = 0, kept = 0; i < row_type->descriptor->natts; i++) {
        if (!TupleDescAttr(row_type->descriptor, i)->attisdropped) {
            row_type->datums[kept] = row_type->datums[i];
            row_type->nulls[kept++] = row_type->nulls[i];
        }
    }
}

static void start_training(GroupTraining* group, dt_request request) {
    const Source* source = &group->row_type->source;
    MemoryContext outer = MemoryContextSwitchTo(group->context);

    create_job(source, request, dt_training_create, group->job);
    init_batch(&group->batch, *group->job, source->types, true, BATCH_ROWS, false);
    refuse_respelled_classes(&group->batch);
    MemoryContextSwitchTo(outer);
    check_column_names(source, *group->job);
}

static void keep_row(GroupTraining* group, HeapTupleHeader row) {
    Size length = HeapTupleHeaderGetDatumLength(row);
    MemoryContext outer = MemoryContextSwitchTo(group->context);

    if ((group->kept_bytes += length) > (Size)memory_limit_kb * 1024) {
        ereport(ERROR, errcode(ERRCODE_CONFIGURATION_LIMIT_EXCEEDED),
                errmsg("to expand a column, fit_agg keeps a group's rows, but they do not fit in "
                       "decision_tree.memory_limit"),
                errhint("Raise it, or use fit."));
    }
    group->kept_rows = lappend(group->kept_rows, memcpy(palloc(length), row, length));
    MemoryContextSwitchTo(outer);
}

static void add_kept_rows(GroupTraining* group, Batch* batch) {
    ListCell* cell;

    foreach (cell, group->kept_rows) {
        CHECK_FOR_INTERRUPTS();
        take_apart(lfirst(cell), group->row_type);
        add_row(batch, group->row_type->datums, group->row_type->nulls);
    }
}

static void survey_and_start(GroupTraining* group) {
    Batch batch;

    init_batch(&batch, *group->survey, group->row_type->source.types, true, BATCH_ROWS, false);
    for (bool restarts = true; restarts;) {
        add_kept_rows(group, &batch);
        flush_batch(&batch);
        check(dt_survey_restarts(*group->survey, &restarts));
    }
    finish_job(*group->survey, &group->row_type->notices_sent, group->row_type->context);
    group->request.survey = *group->survey;
    start_training(group, group->request);
    release(group->survey);
    add_kept_rows(group, &group->batch);
    list_free_deep(group->kept_rows);
    group->kept_rows = NIL;
}

static GroupTraining* start_group(FunctionCallInfo fcinfo, RowType* row_type) {
    MemoryContext context = aggregate_context(fcinfo);
    dt_request request = training_request(fcinfo, ARG_ALGORITHM);

    request.target = target_argument(fcinfo, ARG_TARGET, request);
    request.options_name_columns = true;

    MemoryContext outer = MemoryContextSwitchTo(context);
    GroupTraining* group = palloc0(sizeof *group);

    group->row_type = row_type;
    group->context = context;
    for (int i = ARG_TARGET; i < PG_NARGS(); i++) {
        group->arguments[i].isnull = PG_ARGISNULL(i);
        if (!PG_ARGISNULL(i)) {
            group->arguments[i].value = PointerGetDatum(PG_DETOAST_DATUM_COPY(PG_GETARG_DATUM(i)));
        }
    }
    group->job = OWNER_OF(dt_job);
    group->survey = OWNER_OF(dt_job);
    if (create_survey(&row_type->source, request, group->survey)) {
        group->request = request;
        group->request.target = request.target != NULL ? pstrdup(request.target) : NULL;
        group->request.algorithm = pstrdup(request.algorithm);
        group->request.options = pstrdup(request.options);
    } else {
        start_training(group, request);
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

    if (fcinfo->flinfo->fn_extra == NULL) {
        fcinfo->flinfo->fn_extra = describe_row_type(row, fcinfo->flinfo->fn_mcxt);
    }

    RowType* row_type = fcinfo->flinfo->fn_extra;

    take_apart(row, row_type);
    if (group == NULL) {
        group = start_group(fcinfo, row_type);
    }
    check_same_arguments(fcinfo, group);
    if (*group->survey != NULL) {
        keep_row(group, row);
    } else {
        add_row(&group->batch, row_type->datums, row_type->nulls);
    }
    PG_RETURN_POINTER(group);
}

// A rescanned hash aggregate calls the final function again on the same state, even under
// READ_WRITE. So the state keeps the model when it gives up the rows.
PG_FUNCTION_INFO_V1(decision_tree_fit_group);
Datum decision_tree_fit_group(PG_FUNCTION_ARGS) {
    GroupTraining* group = (GroupTraining*)PG_GETARG_POINTER(0);

    if (group->model == 0) {
        if (*group->survey != NULL) {
            survey_and_start(group);
        }
        flush_batch(&group->batch);
        finish_job(*group->job, &group->row_type->notices_sent, group->row_type->context);

        Datum model = trained_model(*group->job);

        release(group->job);

        MemoryContext outer = MemoryContextSwitchTo(group->context);

        group->model = datumCopy(model, false, -1);
        MemoryContextSwitchTo(outer);
        pfree(DatumGetPointer(model));
    }
    return group->model;
}
