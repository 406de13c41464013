#include "postgres.h"

#include "utils/memutils.h"

#include "pg/scan.h"
#include "pg/values.h"

// A batch should stay in the processor's cache until the core has taken it.
#define BATCH_VALUES 131072
#define FEWEST_BATCH_ROWS 256
#define MOST_BATCH_ROWS 8192
#define BATCH_TEXT_BYTES (1024 * 1024)

typedef struct RowSink {
    DestReceiver receiver;
    dt_study* study;
    int column_count;
    ValueReader* readers;
    dt_batch_column* columns;
    StringInfoData texts;
    int rows;
    int capacity;
    MemoryContext per_batch;
} RowSink;

static void flush(RowSink* sink) {
    check(dt_study_append(sink->study, sink->columns, sink->rows, sink->texts.data));
    sink->rows = 0;
    resetStringInfo(&sink->texts);
    MemoryContextReset(sink->per_batch);
}

static bool receive_row(TupleTableSlot* slot, DestReceiver* receiver) {
    RowSink* sink = (RowSink*)receiver;

    slot_getallattrs(slot);

    MemoryContext outer = MemoryContextSwitchTo(sink->per_batch);

    for (int i = 0; i < sink->column_count; i++) {
        dt_value value;

        read_value(sink->readers[i], slot->tts_values[i], slot->tts_isnull[i], &value);
        if (value.text != NULL) {
            value.bits = (int64)sink->texts.len << 32 | (int64)value.length;
            appendBinaryStringInfoNT(&sink->texts, value.text, (int)value.length);
        }
        sink->columns[i].bits[sink->rows] = value.bits;
        sink->columns[i].nulls[sink->rows] = value.is_null;
    }
    MemoryContextSwitchTo(outer);
    if (++sink->rows == sink->capacity || sink->texts.len > BATCH_TEXT_BYTES) {
        flush(sink);
    }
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
    const dt_wanted_column* wanted;
    int count = (int)dt_study_wanted(study, &wanted);
    List* selected = NIL;
    RowSink sink = {
        .receiver = {receive_row, ignore_start, ignore_end, ignore_end, DestTuplestore},
        .study = study,
        .column_count = count,
        .readers = palloc(sizeof(ValueReader) * count),
        .columns = palloc(sizeof(dt_batch_column) * count),
        .capacity = Min(MOST_BATCH_ROWS, Max(FEWEST_BATCH_ROWS, BATCH_VALUES / count)),
        .per_batch = AllocSetContextCreate(CurrentMemoryContext, "decision_tree batch",
                                           ALLOCSET_DEFAULT_SIZES),
    };

    initStringInfo(&sink.texts);
    for (int i = 0; i < count; i++) {
        reader_for_type(source->types[wanted[i].column], &sink.readers[i]);
        sink.readers[i] = reader_towards(sink.readers[i], wanted[i].read_as);
        sink.columns[i].bits = palloc(sizeof(int64) * sink.capacity);
        sink.columns[i].nulls = palloc(sizeof(bool) * sink.capacity);
        selected = lappend_int(selected, (int)wanted[i].column);
    }

    SPIPlanPtr plan = plan_source(source, selected);

    dt_study_expect_rows(study, estimated_rows(plan));
    SPI_execute_plan_extended(plan,
                              &(SPIExecuteOptions){.read_only = true, .dest = &sink.receiver});
    flush(&sink);
}
