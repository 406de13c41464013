// Results: rows of text.
#pragma once

#include "abi/status.h"

typedef struct dt_result_set dt_result_set;

DT_API size_t dt_result_set_rows(const dt_result_set* result_set);

// Returns NULL for SQL's NULL.
DT_API const char* dt_result_set_cell(const dt_result_set* result_set, size_t row, size_t column);

// One cell: a hint that offers the candidate most like `wanted`, empty if there is none.
DT_API dt_status dt_suggest(const char* wanted, dt_strings candidates, dt_result_set** hint);
