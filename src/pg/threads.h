// A job's threads use memory that an abort frees, so they must end first.
#pragma once

#include "abi/job.h"

// Calls `work`, and joins the job's threads however that ends: by ERROR and FATAL too.
void with_threads(dt_job* job, void (*work)(void* argument), void* argument);
