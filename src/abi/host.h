// A hosted job asks for its rows instead of being given them. Between two calls of dt_job_wait(),
// the host takes the open request, if there is one, serves it and ends it.
#pragma once

#include "abi/job.h"

DT_API dt_status dt_hosted_training_create(const dt_request* request, dt_job** job);

DT_API bool dt_job_is_hosted(const dt_job* job);

// Says why shards cannot count or bin the rows for this job, or returns "" if they can.
DT_API const char* dt_job_why_rows_needed(const dt_job* job);

typedef enum dt_access_kind { DT_LOCAL, DT_READ_ONCE, DT_POSTGRES_FDW, DT_CITUS } dt_access_kind;

typedef struct dt_access {
    dt_access_kind kind;
    size_t processes; // that hold an answer at the same time
    double expected_rows;
    const char* obstacle;      // why it is read once, or NULL
    uint64_t spare_file_bytes; // for a temporary file that the job could do without
} dt_access;

// Call this before dt_job_start().
DT_API dt_status dt_job_set_access(dt_job* job, dt_access access);

typedef enum dt_host_request_kind {
    DT_SCAN,      // append rows for as long as they are wanted
    DT_RUN_PASS,  // run a pass over each part of the source, and deliver the answers
    DT_MAKE_FILE, // end it with a descriptor, which the job closes
} dt_host_request_kind;

typedef struct dt_host_request {
    dt_host_request_kind kind;
    bool may_scan_again;
    dt_bytes request;
    const size_t* places; // of the pass's columns among the wanted ones
    size_t place_count;
    uint64_t file_bytes;
} dt_host_request;

// Returns NULL if no request is open.
DT_API const dt_host_request* dt_job_request(dt_job* job);
DT_API bool dt_job_wants_rows(const dt_job* job);
DT_API dt_status dt_job_deliver(dt_job* job, dt_bytes answer);
DT_API void dt_job_end_request(dt_job* job, int descriptor);
