// Class counts and frequency tables.
#pragma once

#include "abi/result_set.h"
#include "abi/value.h"

typedef struct dt_tally dt_tally;

typedef enum dt_measure {
    DT_ENTROPY,
    DT_GINI,
    DT_INFORMATION_GAIN,
    DT_SPLIT_INFO,
    DT_GAIN_RATIO,
    DT_GINI_GAIN,
    DT_CHI_SQUARE,
    DT_CHI_SQUARE_P,
} dt_measure;

// With a NULL `value_type`, it counts classes only.
DT_API dt_status dt_tally_create(const dt_type* value_type, dt_strings enum_labels,
                                 dt_tally** tally);
DT_API dt_status dt_tally_read(const char* json, dt_tally** tally);

// A NULL `weight` is SQL's NULL.
DT_API dt_status dt_tally_add(dt_tally* tally, const dt_value* value, const dt_value* label,
                              const double* weight);

// Adds `other` to `*sum`, or makes `*sum` a copy of it if that is NULL.
DT_API dt_status dt_tally_merge(dt_tally** sum, const dt_tally* other);

DT_API dt_status dt_tally_write(const dt_tally* tally, dt_result_set** json);
DT_API dt_status dt_tally_measure(const dt_tally* tally, dt_measure measure, double* result);
DT_API dt_status dt_tally_thresholds(const dt_tally* tally, dt_result_set** rows);
