#include "postgres.h"

#include <limits.h>
#include <unistd.h>

#include "fmgr.h"
#include "miscadmin.h"
#include "utils/guc.h"

#include "abi/status.h"
#include "pg/module.h"
#include "pg/progress.h"
#include "pg/store.h"
#include "pg/worker_cost.h"

PG_MODULE_MAGIC;

#define MOST_DEFAULT_THREADS 4
#define MOST_THREADS 64

int memory_limit_kb;
int max_threads;
bool reports_progress;

static void assign_memory_limit(int kilobytes, void* extra) {
    dt_set_memory_limit((size_t)kilobytes * 1024);
}

void set_setting(const char* name, const char* value) {
    set_config_option(name, value, PGC_USERSET, PGC_S_SESSION, GUC_ACTION_SAVE, true, 0, false);
}

int use_neutral_settings(void) {
    int level = NewGUCNestLevel();

    set_setting("search_path", "pg_catalog, pg_temp");
    set_setting("datestyle", "ISO");
    set_setting("intervalstyle", "postgres");
    set_setting("extra_float_digits", "3");
    set_setting("standard_conforming_strings", "on");
    set_setting("bytea_output", "hex");
    return level;
}

PGDLLEXPORT void _PG_init(void); // NOLINT(bugprone-reserved-identifier)

void _PG_init(void) {
    long cores = Max(1, sysconf(_SC_NPROCESSORS_ONLN));

    DefineCustomIntVariable("decision_tree.memory_limit",
                            "Sets the most memory that a connection uses to train and to count.",
                            NULL, &memory_limit_kb, 1024 * 1024, 1024, MAX_KILOBYTES, PGC_USERSET,
                            GUC_UNIT_KB, NULL, assign_memory_limit, NULL);
    DefineCustomIntVariable("decision_tree.max_threads",
                            "Sets the most threads that a connection uses to train.", NULL,
                            &max_threads, (int)Min(cores, MOST_DEFAULT_THREADS), 1, MOST_THREADS,
                            PGC_USERSET, 0, NULL, NULL, NULL);
    DefineCustomBoolVariable("decision_tree.progress",
                             "Reports the progress of a long training in notices.", NULL,
                             &reports_progress, true, PGC_USERSET, 0, NULL, NULL, NULL);
    MarkGUCPrefixReserved("decision_tree");
    watch_stores();
    watch_discards();
    watch_parallel_plans();
    dt_watch_interrupts(&QueryCancelPending, &ProcDiePending);
}
