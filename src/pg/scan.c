#include "postgres.h"

#include "utils/memutils.h"

#include "pg/batch.h"
#include "pg/scan.h"

#define BATCH_ROWS 8192

typedef struct RowSink {
    DestReceiver receiver;
    Batch batch;
    MemoryContext per_batch;
} RowSink;

static bool receive_row(TupleTableSlot* slot, DestReceiver* receiver) {
    RowSink* sink = (RowSink*)receiver;

    slot_getallattrs(slot);

    MemoryContext outer = MemoryContextSwitchTo(sink->per_batch);

    if (add_to_batch(&sink->batch, slot->tts_values, slot->tts_isnull)) {
        MemoryContextReset(sink->per_batch);
    }
    MemoryContextSwitchTo(outer);
    return true;
}

static void ignore_start(DestReceiver* receiver, int operation, TupleDesc columns) {}
static void ignore_end(DestReceiver* receiver) {}

static double estimated_rows(SPIPlanPtr plan) {
    CachedPlan* planned = SPI_plan_get_cached_plan(plan);
    double rows = linitial_node(PlannedStmt, planned->stmt_list)->planTree->plan_rows;

    ReleaseCachedPlan(planned, NULL);
    return rows;
}

void scan_source(const Source* source, dt_study* study) {
    List* selected = NIL;
    RowSink sink = {
        .receiver = {receive_row, ignore_start, ignore_end, ignore_end, DestTuplestore},
        .per_batch = AllocSetContextCreate(CurrentMemoryContext, "decision_tree batch",
                                           ALLOCSET_DEFAULT_SIZES),
    };

    init_batch(&sink.batch, study, source->types, BATCH_ROWS);
    for (int i = 0; i < sink.batch.column_count; i++) {
        selected = lappend_int(selected, sink.batch.positions[i]);
        sink.batch.positions[i] = i;
    }

    SPIPlanPtr plan = plan_source(source, selected);

    dt_study_expect_rows(study, estimated_rows(plan));
    SPI_execute_plan_extended(plan,
                              &(SPIExecuteOptions){.read_only = true, .dest = &sink.receiver});
    flush_batch(&sink.batch);
}
