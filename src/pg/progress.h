// What a user learns of a job: notices while it runs, and last_run() after it.
#pragma once

#include "abi/job.h"

// Each sends a notice if one is due.
void report_reading(const dt_job* job, uint64 rows, double expected_rows);
void report_phase(const dt_job* job);

void record_run(const dt_job* job);

// From now on, DISCARD ALL forgets the last run. Call it once, when the library is loaded.
void watch_discards(void);

// UTF-8 JSON; NULL before the first training, and for a role without the trainer's privileges.
const char* last_run(void);
