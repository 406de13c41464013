// Pushes the columns that a job wants, of the rows of a source, into the job.
#pragma once

#include "utils/tuplestore.h"

#include "pg/source.h"

typedef struct Reading {
    const Source* source;
    dt_job* job;
    SPIPlanPtr plan;
    double expected_rows;
    bool makes_model;

    // Of a source that is read once and scanned again.
    Tuplestorestate* copy;
    TupleDesc copied_columns;
} Reading;

// Plans the scan, which locks all of its tables.
Reading prepare_reading(const Source* source, dt_job* job);

// Takes the copy if there is one; otherwise makes one if `keeps_copy`. Without that, none is left.
// After an error the job must be stopped, before the current memory context goes.
void scan_source(Reading* reading, bool keeps_copy);

void drop_copy(Reading* reading);
