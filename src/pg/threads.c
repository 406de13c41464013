#include "postgres.h"

#include "storage/ipc.h"

#include "pg/threads.h"

// A source may train in its turn, to any depth.
typedef struct RunningJob {
    dt_job* job;
    const struct RunningJob* outer;
} RunningJob;

static const RunningJob* innermost;

// FATAL does not unwind the stack, so the list is still there.
static void stop_all(int code, Datum unused) {
    for (const RunningJob* running = innermost; running != NULL; running = running->outer) {
        dt_job_stop(running->job);
    }
}

// This is PG_ENSURE_ERROR_CLEANUP with one exit callback for all levels, as there is room for 20.
void with_threads(dt_job* job, void (*work)(void* argument), void* argument) {
    const RunningJob running = {job, innermost};

    if (running.outer == NULL) {
        before_shmem_exit(stop_all, 0);
    }
    innermost = &running;
    PG_TRY();
    { work(argument); }
    PG_FINALLY();
    {
        dt_job_stop(job);
        innermost = running.outer;
        if (running.outer == NULL) {
            cancel_before_shmem_exit(stop_all, 0);
        }
    }
    PG_END_TRY();
}
