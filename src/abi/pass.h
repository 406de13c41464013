// One pass of a training over some rows: from a request to an answer, both in bytes.
#pragma once

#include "abi/job.h"

typedef struct dt_pass dt_pass;

DT_API dt_status dt_pass_create(dt_bytes request, dt_pass** pass);
DT_API size_t dt_pass_wanted(const dt_pass* pass, const dt_wanted_column** columns);

// The error for a wanted column that has another type here.
DT_API dt_status dt_pass_refuse_type(const dt_pass* pass, size_t column, const char* type);

// May overwrite the batch.
DT_API dt_status dt_pass_append(dt_pass* pass, const dt_batch_column* columns, size_t rows,
                                const char* texts);

// Adds the answer for other rows. If `*pass` is NULL, it creates one that takes no rows itself.
DT_API dt_status dt_pass_merge(dt_pass** pass, dt_bytes answer);

// Ends the pass, to which the bytes belong.
DT_API dt_status dt_pass_answer(dt_pass* pass, dt_bytes* answer);
