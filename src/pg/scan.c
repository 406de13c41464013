#include "postgres.h"

#include "access/htup_details.h"
#include "utils/memutils.h"

#include "pg/batch.h"
#include "pg/module.h"
#include "pg/prefetch.h"
#include "pg/progress.h"
#include "pg/scan.h"

#define FEWEST_BATCH_ROWS 4096
#define MOST_BATCH_ROWS 32768
#define ROWS_BETWEEN_REPORTS 256
#define FIRST_ROWS 4096

typedef struct RowSink {
    DestReceiver receiver;
    Batch batch;
    bool takes_tuples;
    uint64 rows;
    double expected_rows;
    MemoryContext per_batch;
} RowSink;

static bool receive_row(TupleTableSlot* slot, DestReceiver* receiver) {
    RowSink* sink = (RowSink*)receiver;

    MemoryContext outer = MemoryContextSwitchTo(sink->per_batch);
    HeapTuple tuple =
        sink->takes_tuples && TTS_IS_BUFFERTUPLE(slot) ? ((HeapTupleTableSlot*)slot)->tuple : NULL;
    bool is_flushed;

    // A tuple older than ADD COLUMN lacks that column, and the slot knows its default.
    if (tuple != NULL && HeapTupleHeaderGetNatts(tuple->t_data) >= sink->batch.field_count) {
        prefetch_next_tuples(tuple->t_data, tuple->t_len);
        is_flushed = add_tuple(&sink->batch, tuple->t_data);
    } else {
        MemoryContextSwitchTo(outer);
        slot_getsomeattrs(slot, sink->batch.field_count);
        MemoryContextSwitchTo(sink->per_batch);
        is_flushed = add_row(&sink->batch, slot->tts_values, slot->tts_isnull);
    }
    // The first rows each get a look at the clock, as the source may be very slow.
    if (++sink->rows % ROWS_BETWEEN_REPORTS == 0 || sink->rows < FIRST_ROWS) {
        report_reading(sink->batch.study, sink->rows, sink->expected_rows);
    }
    if (is_flushed) {
        MemoryContextReset(sink->per_batch);
    }
    MemoryContextSwitchTo(outer);
    return true;
}

static void start_rows(DestReceiver* receiver, int operation, TupleDesc columns) {
    expect_tuples(&((RowSink*)receiver)->batch, columns);
}

static void ignore_end(DestReceiver* receiver) {}

static double estimated_rows(SPIPlanPtr plan) {
    CachedPlan* planned = SPI_plan_get_cached_plan(plan);
    double rows = linitial_node(PlannedStmt, planned->stmt_list)->planTree->plan_rows;

    ReleaseCachedPlan(planned, NULL);
    return rows;
}

void scan_source(const Source* source, dt_study* study, MemoryContext owner) {
    List* selected = NIL;
    RowSink sink = {
        .takes_tuples = source->gives_tuples,
        .receiver = {receive_row, start_rows, ignore_end, ignore_end, DestTuplestore},
        .per_batch = AllocSetContextCreate(CurrentMemoryContext, "decision_tree batch",
                                           ALLOCSET_DEFAULT_SIZES),
    };

    const dt_wanted_column* wanted;
    size_t wanted_count = dt_study_wanted(study, &wanted);

    for (size_t i = 0; i < wanted_count; i++) {
        selected = lappend_int(selected, (int)wanted[i].column);
    }

    SPIPlanPtr plan = plan_source(source, selected);

    sink.expected_rows = estimated_rows(plan);

    // The last batch overlaps with no scanning, so a small table gets small ones.
    int batch_rows = (int)Max(FEWEST_BATCH_ROWS, Min(MOST_BATCH_ROWS, sink.expected_rows / 12));
    MemoryContext outer = MemoryContextSwitchTo(owner);

    init_batch(&sink.batch, study, source->types, batch_rows, max_threads > 1);
    MemoryContextSwitchTo(outer);
    for (int i = 0; i < sink.batch.column_count && !source->gives_tuples; i++) {
        sink.batch.positions[i] = i;
    }
    dt_study_expect_rows(study, sink.expected_rows);
    SPI_execute_plan_extended(plan,
                              &(SPIExecuteOptions){.read_only = true, .dest = &sink.receiver});
    flush_batch(&sink.batch);
}
