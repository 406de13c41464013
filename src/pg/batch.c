#include "postgres.h"

#include "pg/batch.h"

// A batch should stay in the processor's cache until the core has taken it.
#define BATCH_VALUES 131072
#define FEWEST_ROWS 256
#define BATCH_TEXT_BYTES (1024 * 1024)

void init_batch(Batch* batch, dt_study* study, const Oid* types, int most_rows) {
    const dt_wanted_column* wanted;
    int count = (int)dt_study_wanted(study, &wanted);

    *batch = (Batch){
        .study = study,
        .column_count = count,
        .positions = palloc(sizeof(int) * count),
        .readers = palloc(sizeof(ValueReader) * count),
        .columns = palloc(sizeof(dt_batch_column) * count),
        .capacity = Min(most_rows, Max(FEWEST_ROWS, BATCH_VALUES / count)),
    };
    initStringInfo(&batch->texts);
    for (int i = 0; i < count; i++) {
        batch->positions[i] = (int)wanted[i].column;
        reader_for_type(types[wanted[i].column], &batch->readers[i]);
        batch->readers[i] = reader_towards(batch->readers[i], wanted[i].read_as);
        batch->columns[i].bits = palloc(sizeof(int64) * batch->capacity);
        batch->columns[i].nulls = palloc(sizeof(bool) * batch->capacity);
    }
}

bool add_to_batch(Batch* batch, const Datum* datums, const bool* nulls) {
    for (int i = 0; i < batch->column_count; i++) {
        dt_value value;

        read_value(batch->readers[i], datums[batch->positions[i]], nulls[batch->positions[i]],
                   &value);
        if (value.text != NULL) {
            value.bits = (int64)batch->texts.len << 32 | (int64)value.length;
            appendBinaryStringInfoNT(&batch->texts, value.text, (int)value.length);
        }
        batch->columns[i].bits[batch->rows] = value.bits;
        batch->columns[i].nulls[batch->rows] = value.is_null;
    }
    if (++batch->rows < batch->capacity && batch->texts.len < BATCH_TEXT_BYTES) {
        return false;
    }
    flush_batch(batch);
    return true;
}

void flush_batch(Batch* batch) {
    check(dt_study_append(batch->study, batch->columns, batch->rows, batch->texts.data));
    batch->rows = 0;
    resetStringInfo(&batch->texts);
}
