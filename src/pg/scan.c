#include "postgres.h"

#include "access/htup_details.h"
#include "miscadmin.h"
#include "utils/memutils.h"

#include "abi/host.h"
#include "pg/batch.h"
#include "pg/module.h"
#include "pg/prefetch.h"
#include "pg/progress.h"
#include "pg/scan.h"

#define FEWEST_BATCH_ROWS 4096
#define MOST_BATCH_ROWS 32768
#define ROWS_BETWEEN_REPORTS 256
#define FIRST_ROWS 4096
#define MOST_COPIED_IN_MEMORY_KB (32 * 1024)

typedef struct RowSink {
    DestReceiver receiver;
    const Reading* reading;
    Batch batch;
    bool takes_tuples;
    uint64 rows;
    double expected_rows;
    MemoryContext per_batch;
    Tuplestorestate* copy;
    TupleDesc* copied_columns;
    MemoryContext lasting;
    bool is_wanted;
} RowSink;

static bool receive_row(TupleTableSlot* slot, DestReceiver* receiver) {
    RowSink* sink = (RowSink*)receiver;

    if (sink->copy != NULL) {
        tuplestore_puttupleslot(sink->copy, slot);
    }
    if (!sink->is_wanted) {
        return sink->copy != NULL;
    }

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
        report_reading(sink->batch.job, sink->rows, sink->expected_rows);
    }
    if (is_flushed) {
        MemoryContextReset(sink->per_batch);
        sink->is_wanted = dt_job_wants_rows(sink->batch.job);
    }
    MemoryContextSwitchTo(outer);
    return true;
}

// The query is parsed anew for the scan, and the functions that it names are not locked.
static void check_types(const RowSink* sink, TupleDesc columns) {
    const Source* source = sink->reading->source;
    const dt_wanted_column* wanted;

    dt_job_wanted(sink->batch.job, &wanted);
    for (int i = 0; i < sink->batch.column_count; i++) {
        int position = sink->batch.positions[i];

        if (position >= columns->natts ||
            TupleDescAttr(columns, position)->atttypid != source->types[wanted[i].column]) {
            ereport(ERROR, errcode(ERRCODE_T_R_SERIALIZATION_FAILURE),
                    errmsg("column \"%s\" changed its type while the source was opened",
                           source->names[wanted[i].column]),
                    errhint("Try again."));
        }
    }
}

static void start_rows(DestReceiver* receiver, int operation, TupleDesc columns) {
    RowSink* sink = (RowSink*)receiver;

    check_types(sink, columns);
    expect_tuples(&sink->batch, columns);
    if (sink->copy != NULL) {
        MemoryContext outer = MemoryContextSwitchTo(sink->lasting);

        *sink->copied_columns = CreateTupleDescCopy(columns);
        MemoryContextSwitchTo(outer);
    }
}

static void ignore_end(DestReceiver* receiver) {}

Reading prepare_reading(const Source* source, dt_job* job) {
    SPIPlanPtr plan = plan_source(source, wanted_columns(job));

    return (Reading){source, job, plan, estimated_rows(plan)};
}

static void replay(const Reading* reading, RowSink* sink) {
    TupleTableSlot* slot = MakeSingleTupleTableSlot(reading->copied_columns, &TTSOpsMinimalTuple);

    expect_tuples(&sink->batch, reading->copied_columns);
    tuplestore_rescan(reading->copy);
    while (tuplestore_gettupleslot(reading->copy, true, false, slot) &&
           receive_row(slot, &sink->receiver)) {
        CHECK_FOR_INTERRUPTS();
    }
    ExecDropSingleTupleTableSlot(slot);
}

void drop_copy(Reading* reading) {
    if (reading->copy != NULL) {
        tuplestore_end(reading->copy);
        reading->copy = NULL;
    }
}

void scan_source(Reading* reading, bool keeps_copy) {
    const Source* source = reading->source;
    bool is_copied = reading->copy != NULL;

    if (keeps_copy && !is_copied) {
        reading->copy =
            tuplestore_begin_heap(false, false, Min(memory_limit_kb / 8, MOST_COPIED_IN_MEMORY_KB));
    }

    MemoryContext scanning =
        AllocSetContextCreate(CurrentMemoryContext, "decision_tree scan", ALLOCSET_DEFAULT_SIZES);
    RowSink sink = {
        .reading = reading,

        .receiver = {receive_row, start_rows, ignore_end, ignore_end, DestTuplestore},
        .expected_rows = reading->expected_rows,
        .per_batch = AllocSetContextCreate(scanning, "decision_tree batch", ALLOCSET_DEFAULT_SIZES),
        .copy = is_copied ? NULL : reading->copy,
        .copied_columns = &reading->copied_columns,
        .lasting = MemoryContextSwitchTo(scanning),
        .is_wanted = true,
    };

    // The last batch overlaps with no scanning, so a small table gets small ones.
    int batch_rows = (int)Max(FEWEST_BATCH_ROWS, Min(MOST_BATCH_ROWS, sink.expected_rows / 12));

    init_batch(&sink.batch, reading->job, source->types, source->gives_tuples, batch_rows,
               max_threads > 1);
    if (reading->makes_model) {
        refuse_respelled_classes(&sink.batch);
    }
    sink.takes_tuples = source->gives_tuples && !sink.batch.has_containers;
    dt_job_expect_rows(reading->job, sink.expected_rows);
    if (is_copied) {
        replay(reading, &sink);
    } else {
        SPI_execute_plan_extended(reading->plan,
                                  &(SPIExecuteOptions){.read_only = true, .dest = &sink.receiver});
    }
    flush_batch(&sink.batch);
    check(dt_job_end_rows(reading->job));
    MemoryContextSwitchTo(sink.lasting);
    MemoryContextDelete(scanning);
    if (!keeps_copy) {
        drop_copy(reading);
    }
}
