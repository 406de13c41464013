#include "postgres.h"

#include "optimizer/cost.h"
#include "storage/fd.h"
#include "utils/memutils.h"

#include "pg/core_call.h"
#include "pg/hosting.h"
#include "pg/shards.h"
#include "pg/source_traits.h"
#include "pg/temporary_files.h"

static dt_access choose_access(const Source* source, const dt_job* job, PassQuery* passes) {
    SourceTraits traits = traits_of(source->select);
    ListCell* cell;

    if (traits.has_shards) {
        Obstacle obstacle = plan_for_shards(source, job, passes);

        if (obstacle.reason == NULL) {
            // Citus hands over all answers at once, but they are packed.
            return (dt_access){passes->kind, passes->kind == DT_CITUS
                                                 ? citus_shards(passes->distributed) / 2 + 1
                                                 : list_length(passes->tables)};
        }
        ereport(NOTICE, errmsg("the rows are streamed to this server, since %s", obstacle.reason),
                errhint("%s", obstacle.hint));
        return (dt_access){DT_READ_ONCE, 1, .obstacle = to_utf8(obstacle.reason)};
    }
    if (!traits.is_repeatable) {
        return (dt_access){DT_READ_ONCE, 1,
                           .obstacle = "the source might give other rows if it were read again"};
    }
    foreach (cell, wanted_columns(job)) {
        passes->columns = lappend(passes->columns, (char*)column_sql(source, lfirst_int(cell)));
    }
    passes->tables = list_make1((char*)from_sql(source));
    return (dt_access){DT_LOCAL, max_parallel_workers_per_gather + 1,
                       .spare_file_bytes = spare_file_bytes()};
}

Hosting start_hosting(const Source* source, dt_job* job) {
    Hosting hosting = {prepare_reading(source, job), {DT_LOCAL}};
    dt_access access = choose_access(source, job, &hosting.passes);

    check_column_names(source, job);
    hosting.reading.makes_model = true;
    access.expected_rows = hosting.reading.expected_rows;
    hosting.passes.kind = access.kind;
    check(dt_job_set_access(job, access));
    return hosting;
}

void serve_request(Hosting* hosting) {
    dt_job* job = hosting->reading.job;
    const dt_host_request* request = dt_job_request(job);
    int descriptor = -1;

    if (request == NULL) {
        return;
    }
    if (request->kind == DT_SCAN) {
        scan_source(&hosting->reading, request->may_scan_again && hosting->passes.kind != DT_LOCAL);
    } else if (request->kind == DT_MAKE_FILE) {
        descriptor = make_temporary_file(&hosting->files, request->file_bytes);
    } else {
        MemoryContext pass = AllocSetContextCreate(CurrentMemoryContext, "decision_tree pass",
                                                   ALLOCSET_DEFAULT_SIZES);
        MemoryContext outer = MemoryContextSwitchTo(pass);

        run_pass(&hosting->passes, request, job);
        MemoryContextSwitchTo(outer);
        MemoryContextDelete(pass);
    }
    dt_job_end_request(job, descriptor);
}

void end_hosting(Hosting* hosting) {
    ListCell* cell;

    drop_copy(&hosting->reading);
    foreach (cell, hosting->files) {
        FileClose(lfirst_int(cell));
    }
}
