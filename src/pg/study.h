// Runs a study from an SQL function's arguments to its result.
#pragma once

#include "abi/study.h"
#include "pg/core_call.h"

typedef dt_status (*CreateStudy)(const dt_request* request, dt_study** study);

// Reads the arguments source, target, features, exclude and weight, starting at `first`, into
// `request`; creates the study in `owner`; runs it; and sends its notices.
void run_study(FunctionCallInfo fcinfo, int first, dt_request request, CreateStudy create,
               dt_study** owner);
