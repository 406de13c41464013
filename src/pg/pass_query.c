#include "postgres.h"

#include "catalog/pg_type.h"
#include "mb/pg_wchar.h"
#include "utils/builtins.h"
#include "utils/fmgroids.h"
#include "utils/guc.h"
#include "utils/lsyscache.h"
#include "utils/memutils.h"

#include "pg/batch.h"
#include "pg/core_call.h"
#include "pg/module.h"
#include "pg/pass_query.h"
#include "pg/source_traits.h"

// Two of the transition function's arguments are its state and the request.
#define MOST_COLUMNS (FUNC_MAX_ARGS - 2)
#define LONGEST_CONTEXT 200

typedef struct ResultSink {
    DestReceiver receiver;
    TakeText take;
    void* context;
    MemoryContext per_row;
    int rows;
} ResultSink;

// A second column tells of a failure.
static bool receive_result(TupleTableSlot* slot, DestReceiver* receiver) {
    ResultSink* sink = (ResultSink*)receiver;

    sink->rows++;
    slot_getallattrs(slot);
    if (slot->tts_nvalid > 1 && !slot->tts_isnull[1]) {
        ereport(ERROR, errcode(ERRCODE_EXTERNAL_ROUTINE_EXCEPTION),
                errmsg("%s", TextDatumGetCString(slot->tts_values[1])));
    }
    if (!slot->tts_isnull[0]) {
        MemoryContext outer = MemoryContextSwitchTo(sink->per_row);

        sink->take(slot->tts_values[0], sink->context);
        MemoryContextSwitchTo(outer);
        MemoryContextReset(sink->per_row);
    }
    return true;
}

static void ignore_start(DestReceiver* receiver, int operation, TupleDesc columns) {}
static void ignore_end(DestReceiver* receiver) {}

static ParamListInfo one_parameter(Oid type, Datum value) {
    ParamListInfo parameters = makeParamList(1);

    parameters->params[0] = (ParamExternData){value, false, PARAM_FLAG_CONST, type};
    return parameters;
}

// Returns the number of rows.
static int run_query(const char* sql, ParamListInfo parameters, TakeText take, void* context) {
    ResultSink sink = {
        {receive_result, ignore_start, ignore_end, ignore_end, DestTuplestore},
        take,
        context,
        AllocSetContextCreate(CurrentMemoryContext, "decision_tree answer", ALLOCSET_DEFAULT_SIZES),
    };

    MemoryContext outer = CurrentMemoryContext;

    PG_TRY();
    SPI_execute_extended(
        sql, &(SPIExecuteOptions){.params = parameters, .read_only = true, .dest = &sink.receiver});
    PG_CATCH();
    MemoryContextSwitchTo(outer);

    ErrorData* error = CopyErrorData();

    // A remote query, with the whole request in it, would bury the message.
    if (error->context != NULL && strlen(error->context) > LONGEST_CONTEXT) {
        error->context =
            psprintf("%.*s...", pg_mbcliplen(error->context, LONGEST_CONTEXT, LONGEST_CONTEXT),
                     error->context);
    }
    FlushErrorState();
    ReThrowError(error);
    PG_END_TRY();
    return sink.rows;
}

void run_on_shards(Oid table, const char* sql, TakeText take, void* context) {
    int answers =
        run_query(psprintf("SELECT CASE WHEN success THEN result END, CASE WHEN NOT success THEN "
                           "format('shard %%s failed: %%s', shardid, result) END "
                           "FROM run_command_on_shards(%u::regclass, $1)",
                           table),
                  one_parameter(TEXTOID, CStringGetTextDatum(sql)), take, context);
    int shards = citus_shards(table);

    // Citus skips a shard that it has no place to send the query to.
    if (answers != shards) {
        ereport(ERROR, errcode(ERRCODE_EXTERNAL_ROUTINE_EXCEPTION),
                errmsg("%d of the %d shards of table \"%s\" answered", answers, shards,
                       get_rel_name(table)),
                errhint("Check in citus_shards that each has a placement on an active node."));
    }
}

// Where a function cannot take all columns, they come in packs.
static char* aggregate_sql(const char* request, const List* columns) {
    bool is_packed = list_length(columns) > MOST_COLUMNS;
    StringInfoData sql;

    initStringInfo(&sql);
    appendStringInfo(&sql, "decision_tree.pass(%s", request);
    for (int i = 0; i < list_length(columns); i++) {
        bool opens_pack = is_packed && i % MOST_COLUMNS == 0;

        appendStringInfo(&sql, "%s, %s%s", opens_pack && i > 0 ? ")" : "",
                         opens_pack ? "decision_tree.pack(" : "", (char*)list_nth(columns, i));
    }
    appendStringInfoString(&sql, is_packed ? "))" : ")");
    return sql.data;
}

// Between servers an answer travels as text, and base64 is shorter than bytea's own hex.
static char* select_sql(const PassQuery* query, const char* request, const List* columns,
                        const List* tables) {
    char* aggregate = aggregate_sql(request, columns);
    StringInfoData sql;
    ListCell* cell;

    if (query->kind == DT_LOCAL) {
        return psprintf("SELECT %s FROM %s", aggregate, (char*)linitial(tables));
    }
    initStringInfo(&sql);
    foreach (cell, tables) {
        appendStringInfo(&sql, "%sSELECT encode(%s, 'base64') FROM %s WHERE %s",
                         sql.len > 0 ? " UNION ALL " : "", aggregate, (char*)lfirst(cell),
                         query->condition);
    }
    return sql.data;
}

const Plan* plan_of_pass(const PassQuery* query, const List* tables) {
    SPIPlanPtr prepared =
        SPI_prepare(select_sql(query, "''::bytea", query->columns, tables), 0, NULL);
    CachedPlan* planned = SPI_plan_get_cached_plan(prepared);
    const Plan* plan = copyObject(linitial_node(PlannedStmt, planned->stmt_list)->planTree);

    ReleaseCachedPlan(planned, NULL);
    return plan;
}

static void deliver(Datum answer, void* job) {
    const bytea* bytes = DatumGetByteaPP(answer);

    // Citus gives a shard without rows an empty text.
    if (VARSIZE_ANY_EXHDR(bytes) > 0) {
        check(dt_job_deliver(job, (dt_bytes){VARDATA_ANY(bytes), VARSIZE_ANY_EXHDR(bytes)}));
    }
}

static void decode_and_deliver(Datum answer, void* job) {
    deliver(DirectFunctionCall2(binary_decode, answer, CStringGetTextDatum("base64")), job);
}

void run_pass(const PassQuery* query, const dt_host_request* pass, dt_job* job) {
    Datum request =
        PointerGetDatum(cstring_to_text_with_len(pass->request.data, (int)pass->request.size));
    int level = query->kind == DT_LOCAL ? NewGUCNestLevel() : use_neutral_settings();
    List* columns = NIL;

    const dt_wanted_column* wanted;
    int count = (int)dt_job_wanted(job, &wanted);
    const int* places = places_in_query(wanted, count);
    Bitmapset* taken = NULL;

    for (size_t i = 0; i < pass->place_count; i++) {
        int place = places[pass->places[i]];
        if (!bms_is_member(place, taken)) {
            columns = lappend(columns, list_nth(query->columns, place));
            taken = bms_add_member(taken, place);
        }
    }

    // The planner cannot know how dear the aggregate is. Compiling would cost each process memory
    // beyond the limit, and so would a state for each partition.
    set_setting("parallel_setup_cost", "0");
    set_setting("jit", "off");
    set_setting("enable_partitionwise_aggregate", "off");

    if (query->kind == DT_CITUS) {
        const char* literal = psprintf("'%s'::bytea", OidOutputFunctionCall(F_BYTEAOUT, request));

        run_on_shards(query->distributed, select_sql(query, literal, columns, query->tables),
                      decode_and_deliver, job);
    } else {
        run_query(select_sql(query, "$1", columns, query->tables), one_parameter(BYTEAOID, request),
                  query->kind == DT_LOCAL ? deliver : decode_and_deliver, job);
    }
    AtEOXact_GUC(true, level);
}
