// Turns Datums into the core's values, without any function that a setting could sway.
#pragma once

#include "abi/value.h"
#include "pg/core_call.h"
#include "pg/encoding.h"
#include "pg/numeric.h"

StaticAssertDecl(sizeof(Datum) == 8, "decision_tree needs a 64-bit PostgreSQL");

typedef enum Storage {
    STORED_INT2,
    STORED_INT4,
    STORED_INT8,
    STORED_FLOAT8,

    STORED_BOOL,
    STORED_FLOAT4,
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
    dt_type type;     // of the values that it gives
    bool is_verbatim; // text that needs no conversion
    // How many of a Datum's low bits are the core's bits already, or 0. The others are undefined.
    uint8 width;
    TextOrigin origin;
} ValueReader;

// Returns false if the type is not supported.
bool reader_for_type(Oid type, ValueReader* reader);

// Makes the reader give values in the form that converts best to `wanted`.
ValueReader reader_towards(ValueReader reader, dt_type wanted);

void read_any_value(ValueReader* reader, Datum datum, dt_value* value);

static inline int64 signed_bits(Datum datum, int width) {
    return (int64)(datum << (64 - width)) >> (64 - width);
}

// Text may point into the Datum, or into the current memory context.
static pg_attribute_always_inline void read_value(ValueReader* reader, Datum datum, bool is_null,
                                                  dt_value* value) {
    *value = (dt_value){.type = reader->type, .is_null = is_null};
    if (is_null) {
        return;
    }
    if (reader->type == DT_NUMERIC) {
        value->bits = (int64)Float8GetDatum(numeric_as_double(datum));
    } else if (reader->width > 0) {
        value->bits = signed_bits(datum, reader->width);
    } else if (reader->is_verbatim && VARATT_IS_SHORT(DatumGetPointer(datum)) &&
               !VARATT_IS_EXTERNAL(DatumGetPointer(datum))) {
        value->text = VARDATA_SHORT(DatumGetPointer(datum));
        value->length = VARSIZE_SHORT(DatumGetPointer(datum)) - VARHDRSZ_SHORT;
    } else {
        read_any_value(reader, datum, value);
    }
}

// In their order; none for any other type. `column` is for errors, and may be NULL.
dt_strings enum_labels(Oid type, const char* column);
