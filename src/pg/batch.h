// Collects rows for a study, and pushes them in whenever it is full.
#pragma once

#include "lib/stringinfo.h"

#include "abi/study.h"
#include "pg/values.h"

typedef struct Batch {
    dt_study* study;
    int column_count;
    int* positions; // of the wanted columns in the rows that it is given
    ValueReader* readers;
    dt_batch_column* columns;
    StringInfoData texts;
    int rows;
    int capacity;
} Batch;

// `types` are those of the source's columns, which are also the positions at first.
void init_batch(Batch* batch, dt_study* study, const Oid* types, int most_rows);

// May leave garbage in the current memory context. True if it pushed the rows in.
bool add_to_batch(Batch* batch, const Datum* datums, const bool* nulls);
void flush_batch(Batch* batch);
