// Turns Datums into the core's values, without any function that a setting could sway.
#pragma once

#include "abi/value.h"
#include "pg/core_call.h"

typedef enum Storage {
    STORED_INT2,
    STORED_INT4,
    STORED_INT8,
    STORED_BOOL,
    STORED_FLOAT4,
    STORED_FLOAT8,
    STORED_DATE,
    STORED_NUMERIC,
    STORED_INTERVAL,
    STORED_TEXT,
    STORED_BPCHAR,
    STORED_CSTRING,
    STORED_ENUM,
    STORED_UUID,
} Storage;

typedef struct ValueReader {
    Storage storage;
    dt_type type; // of the values that it gives
} ValueReader;

// False if the type is not supported.
bool reader_for_type(Oid type, ValueReader* reader);

// Makes the reader give values in the form that converts best to `wanted`.
ValueReader reader_towards(ValueReader reader, dt_type wanted);

// Text may point into the Datum, or into the current memory context.
void read_value(ValueReader reader, Datum datum, bool is_null, dt_value* value);

// In their order; none for any other type.
dt_strings enum_labels(Oid type);

// As a cast to text spells it.
char* datum_text(Oid type, Datum datum);
