#include "postgres.h"

#include "storage/ipc.h"

#include "pg/threads.h"

// A source may train in its turn, to any depth.
typedef struct RunningStudy {
    dt_study* study;
    const struct RunningStudy* outer;
} RunningStudy;

static const RunningStudy* innermost;

// FATAL does not unwind the stack, so the list is still there.
static void stop_all(int code, Datum unused) {
    for (const RunningStudy* running = innermost; running != NULL; running = running->outer) {
        dt_study_stop(running->study);
    }
}

// This is PG_ENSURE_ERROR_CLEANUP with one exit callback for all levels, as there is room for 20.
void with_threads(dt_study* study, void (*work)(void* argument), void* argument) {
    const RunningStudy running = {study, innermost};

    if (running.outer == NULL) {
        before_shmem_exit(stop_all, 0);
    }
    innermost = &running;
    PG_TRY();
    { work(argument); }
    PG_FINALLY();
    {
        dt_study_stop(study);
        innermost = running.outer;
        if (running.outer == NULL) {
            cancel_before_shmem_exit(stop_all, 0);
        }
    }
    PG_END_TRY();
}
