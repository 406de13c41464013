// Takes features from inside a column. Each has the value that its accessor's SQL would give.
#pragma once

#include "pg/container.h"

// One serves all features of a column, so that each value is opened once.
typedef struct Unpacker {
    int position; // of the column, in the rows that it is given
    Oid type;
    ContainerType form;
    const dt_accessor* misfit; // one that the column's type does not suit, or NULL
    List* outputs;             // the numbers of all its features
    List* scalars;
    List* sets;
    bool is_sorted;
} Unpacker;

// Adds the feature to the unpacker of its column, which is made if need be. The accessor must last.
List* add_accessor(List* unpackers, int position, Oid column_type, const dt_accessor* accessor,
                   dt_type type, int output);

// Fills values[output] for each feature. A value may have another type than its feature.
void unpack_column(Unpacker* unpacker, Datum datum, bool is_null, dt_value* values);
