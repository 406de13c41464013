// Collects rows for a job or a pass, and pushes them in whenever it is full.
#pragma once

#include "access/htup.h"
#include "access/tupdesc.h"
#include "lib/stringinfo.h"

#include "abi/pass.h"
#include "pg/container.h"

typedef struct BatchBuffer {
    dt_batch_column* columns;
    StringInfoData texts;
} BatchBuffer;

// Where a stored tuple's column lies, and which of the batch's it is.
typedef struct Field {
    int16 length;
    char alignment;
    bool is_verbatim;
    Storage storage;
    int column; // -1 if it is not wanted
    int offset; // for a field in the fixed part
} Field;

// A field of the fixed part that needs no conversion, and how far its cell is from the row's first.
typedef struct Copy {
    Size offset;
    Size cell;
} Copy;

typedef struct Copies {
    Copy* items;
    int count;
} Copies;

typedef struct Batch {
    dt_job* job; // or else
    dt_pass* pass;
    int column_count;
    int target;     // its place among the columns
    int* positions; // of the wanted columns in the rows that it is given
    ValueReader* readers;
    const dt_wanted_column* wanted;
    // Where some columns are containers, rows cannot come as tuples.
    List* unpackers;
    ContainerType** surveyed; // for each column, or NULL
    bool has_containers;
    dt_value* values;
    MemoryContext per_row;
    int rows;
    int capacity;

    // The job works on one buffer while the other fills, if there are two.
    BatchBuffer filling;
    BatchBuffer pushed;

    // For tuples. Without NULLs, the leading fields of fixed length have fixed offsets.
    Field* fields;
    int field_count;
    int fixed_count;
    int fixed_length;
    Copies words;    // those of them that have eight bytes
    Copies integers; // those of type integer
    int* converted;  // the positions of the others that are wanted
    int converted_count;
} Batch;

// A query gives a container once, however many features come from it. Returns the place of each
// wanted column in its rows.
int* places_in_query(const dt_wanted_column* wanted, int count);

// `types` are those of the source's columns. The rows have all those, or else are a query's. With
// `overlap` the job's thread reads the buffers, so the current memory context must be its owner's.
void init_batch(Batch* batch, dt_job* job, const Oid* types, bool has_all_columns, int most_rows,
                bool overlap);

// `types` are those of the pass's columns, in its order. Throws if they do not suit it.
void init_pass_batch(Batch* batch, dt_pass* pass, const Oid* types, int count);

// For a training, whose model must give its classes back as the bytes that they were.
void refuse_respelled_classes(Batch* batch);

// Prepares for add_tuple().
void expect_tuples(Batch* batch, TupleDesc columns);

// These may leave garbage in the current memory context. True if they pushed the rows in. A tuple
// must have at least batch->field_count columns.
bool add_row(Batch* batch, const Datum* datums, const bool* nulls);
bool add_tuple(Batch* batch, HeapTupleHeader tuple);

void flush_batch(Batch* batch);
