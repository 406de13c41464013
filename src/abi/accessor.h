// Features from inside a column. core/data/accessor.hpp and inventory.hpp say what these mean.
#pragma once

#include "abi/status.h"
#include "abi/value.h"

typedef enum dt_container {
    DT_JSONB,
    DT_JSON,
    DT_TEXTS,
    DT_INTEGERS,
    DT_TSVECTOR,
    DT_NUMBERS,
    DT_VECTOR,
    DT_MONEY,
} dt_container;

typedef struct dt_accessor {
    const char* name; // the feature's
    const char* column;
    dt_container container;
    dt_strings path;
    const char* element; // or NULL
    bool is_bare;
    int32_t position;
    bool is_mixed;
} dt_accessor;

enum {
    DT_ITEM_ENTER = '{',
    DT_ITEM_LEAVE = '}',
    DT_ITEM_NUMBER = 'n',
    DT_ITEM_BOOLEAN = 'b',
    DT_ITEM_STRING = 's',
    DT_ITEM_NESTED = 'c',
    DT_ITEM_TOO_DEEP = 'd',
    DT_ITEM_FRACTION = 'f',
    DT_ITEM_ELEMENT = 'e',
    DT_ITEM_BARE_ELEMENT = 'v',
    DT_ITEM_POSITIONS = 'p',
};

enum { DT_MOST_PATH_KEYS = 8 };

// Gives a known value a type that is not textual, as a prediction would. `feature` is for errors.
DT_API dt_status dt_convert_value(dt_value* value, dt_type type, const char* feature);
