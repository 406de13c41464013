// Results: rows of text.
#pragma once

#include "abi/status.h"

typedef struct dt_sheet dt_sheet;

DT_API size_t dt_sheet_rows(const dt_sheet* sheet);

// NULL for a NULL cell.
DT_API const char* dt_sheet_cell(const dt_sheet* sheet, size_t row, size_t column);

// One cell: a hint that offers the candidate most like `wanted`, empty if there is none.
DT_API dt_status dt_suggest(const char* wanted, dt_strings candidates, dt_sheet** hint);
