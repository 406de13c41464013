// Values on their way into the core.
#pragma once

#include "abi/status.h"

typedef enum dt_type {
    DT_TEXT,
    DT_CHAR,   // without trailing spaces
    DT_CITEXT, // in lower case
    DT_ENUM,
    DT_UUID,
    DT_BOOLEAN,
    DT_INTEGER,
    DT_REAL,
    DT_DOUBLE,
    DT_NUMERIC,
    DT_DATE,
    DT_TIME,
    DT_TIMESTAMP,
    DT_TIMESTAMPTZ,
    DT_INTERVAL,
} dt_type;

static inline bool dt_is_textual(dt_type type) {
    return type <= DT_UUID;
}

// A textual type has `text`. Real, double and numeric have a double's bits; a boolean 0 or 1; a
// date its days since 2000-01-01; the other times their microseconds. Infinite times are the least
// and greatest int64_t.
typedef struct dt_value {
    dt_type type;
    bool is_null;
    int64_t bits;
    const char* text;
    size_t length;
} dt_value;
