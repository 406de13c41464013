#include "postgres.h"

#include "miscadmin.h"
#include "tcop/utility.h"
#include "utils/acl.h"
#include "utils/memutils.h"
#include "utils/timestamp.h"

#include "pg/core_call.h"
#include "pg/module.h"
#include "pg/progress.h"

#define QUIET_SECONDS 3
#define NOTICE_GAP_MS 2000

static TimestampTz last_notice;
static char* last_report;
static Oid last_trainer;
static ProcessUtility_hook_type next_utility_hook;

static bool is_due(dt_progress progress) {
    return reports_progress && progress.seconds >= QUIET_SECONDS &&
           TimestampDifferenceExceeds(last_notice, GetCurrentTimestamp(), NOTICE_GAP_MS);
}

static void notify(dt_progress progress, const char* phase, const char* extent) {
    last_notice = GetCurrentTimestamp();
    ereport(NOTICE, errmsg("%.0f s: %s%s", progress.seconds, phase, extent));
}

void report_reading(const dt_job* job, uint64 rows, double expected_rows) {
    dt_progress progress = dt_job_progress(job);

    if (is_due(progress)) {
        notify(progress, psprintf("reading, %llu rows", (unsigned long long)rows),
               expected_rows > (double)rows ? psprintf(" of about %.0f", expected_rows) : "");
    }
}

void report_phase(const dt_job* job) {
    dt_progress progress = dt_job_progress(job);

    if (progress.phase == NULL || !is_due(progress)) {
        return;
    }
    if (progress.trees > 0) {
        notify(progress, progress.phase,
               psprintf(", %.0f of %zu trees", progress.share * (double)progress.trees,
                        progress.trees));
    } else {
        notify(progress, progress.phase,
               progress.share > 0 ? psprintf(", %d%%", (int)(100 * progress.share)) : "");
    }
}

static void forget_run(void) {
    if (last_report != NULL) {
        pfree(last_report);
        last_report = NULL;
    }
}

void record_run(const dt_job* job) {
    dt_result_set** json = OWNER_OF(dt_result_set);

    check(dt_job_report(job, json));
    forget_run();
    last_report = MemoryContextStrdup(TopMemoryContext, dt_result_set_cell(*json, 0, 0));
    last_trainer = GetUserId();
}

// A pooler sends DISCARD ALL between clients, and this hook is the only word that we get of it.
static void process_utility(PlannedStmt* statement, const char* text, bool is_read_only,
                            ProcessUtilityContext context, ParamListInfo parameters,
                            QueryEnvironment* environment, DestReceiver* receiver,
                            QueryCompletion* completion) {
    const Node* command = statement->utilityStmt;
    bool discards_all =
        IsA(command, DiscardStmt) && ((const DiscardStmt*)command)->target == DISCARD_ALL;

    next_utility_hook(statement, text, is_read_only, context, parameters, environment, receiver,
                      completion);
    if (discards_all) {
        forget_run();
    }
}

void watch_discards(void) {
    next_utility_hook = ProcessUtility_hook != NULL ? ProcessUtility_hook : standard_ProcessUtility;
    ProcessUtility_hook = process_utility;
}

// The number of rows is not for a role that takes over the connection.
const char* last_run(void) {
    return last_report != NULL && has_privs_of_role(GetUserId(), last_trainer) ? last_report : NULL;
}
