// Pushes the columns that a study wants, of the rows of a source, into the study.
#pragma once

#include "utils/tuplestore.h"

#include "pg/source.h"

typedef struct Reading {
    const Source* source;
    dt_study* study;
    SPIPlanPtr plan;
    double expected_rows;
    bool makes_model;

    // Of a source that is read once and scanned again.
    Tuplestorestate* copy;
    TupleDesc copied_columns;
} Reading;

// Plans the scan, which locks all of its tables.
Reading prepare_reading(const Source* source, dt_study* study);

// Takes the copy if there is one; otherwise makes one if `keeps_copy`. Without that, none is left.
// After an error the study must be stopped, before the current memory context goes.
void scan_source(Reading* reading, bool keeps_copy);

void drop_copy(Reading* reading);
