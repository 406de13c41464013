// A hosted training is not pushed its rows. Once started, it gives its host chores: between two
// calls of dt_study_wait(), ask for one, do it, and end it.
#pragma once

#include "abi/study.h"

DT_API dt_status dt_hosted_training_create(const dt_request* request, dt_study** study);

// Why shards cannot count for it; empty if they can.
DT_API const char* dt_study_need_for_rows(const dt_study* study);

typedef enum dt_access_kind { DT_LOCAL, DT_READ_ONCE, DT_POSTGRES_FDW, DT_CITUS } dt_access_kind;

typedef struct dt_access {
    dt_access_kind kind;
    size_t processes; // that hold an answer at the same time
    double expected_rows;
    const char* obstacle; // why it is read once, or NULL
} dt_access;

// Before the start.
DT_API dt_status dt_study_set_access(dt_study* study, dt_access access);

typedef enum dt_chore_kind {
    DT_SCAN,      // append rows for as long as they are wanted
    DT_RUN_PASS,  // run a pass over each part of the source, and deliver the answers
    DT_MAKE_FILE, // end it with a descriptor, which the study closes
} dt_chore_kind;

typedef struct dt_chore {
    dt_chore_kind kind;
    bool may_scan_again;
    dt_bytes request;
    const size_t* places; // of the pass's columns among the wanted ones
    size_t place_count;
    uint64_t file_bytes;
} dt_chore;

// NULL if there is none.
DT_API const dt_chore* dt_study_chore(dt_study* study);
DT_API bool dt_study_wants_rows(const dt_study* study);
DT_API dt_status dt_study_deliver(dt_study* study, dt_bytes answer);
DT_API void dt_study_end_chore(dt_study* study, int descriptor);
