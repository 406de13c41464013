#include "postgres.h"

#include <fcntl.h>

#include "commands/tablespace.h"
#include "optimizer/cost.h"
#include "storage/fd.h"
#include "utils/memutils.h"
#include "utils/wait_event.h"

#include "pg/core_call.h"
#include "pg/hosting.h"
#include "pg/shards.h"
#include "pg/source_traits.h"

static dt_access choose_access(const Source* source, const dt_study* study, PassQuery* passes) {
    SourceTraits traits = traits_of(source->select);
    ListCell* cell;

    if (traits.has_shards) {
        Obstacle obstacle = plan_for_shards(source, study, passes);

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
    foreach (cell, wanted_columns(study)) {
        passes->columns = lappend(passes->columns, (char*)column_sql(source, lfirst_int(cell)));
    }
    passes->tables = list_make1((char*)from_sql(source));
    return (dt_access){DT_LOCAL, max_parallel_workers_per_gather + 1};
}

Hosting start_hosting(const Source* source, dt_study* study) {
    Hosting hosting = {prepare_reading(source, study), {DT_LOCAL}};
    dt_access access = choose_access(source, study, &hosting.passes);

    check_column_names(source, study);
    hosting.reading.makes_model = true;
    access.expected_rows = hosting.reading.expected_rows;
    hosting.passes.kind = access.kind;
    check(dt_study_set_access(study, access));
    return hosting;
}

// Writing its last byte counts all of it against temp_file_limit. The study's threads then use a
// descriptor of their own, since they may not call the server.
static int make_file(Hosting* hosting, uint64 bytes) {
    PrepareTempTablespaces();

    File file = OpenTemporaryFile(false);
    int descriptor = -1;

    hosting->files = lappend_int(hosting->files, file);
    if (FileWrite(file, "", 1, (off_t)bytes - 1, WAIT_EVENT_BUFFILE_WRITE) == 1) {
        descriptor = fcntl(FileGetRawDesc(file), F_DUPFD_CLOEXEC, 0);
    }
    if (descriptor < 0) {
        ereport(ERROR, errcode_for_file_access(),
                errmsg("could not prepare temporary file \"%s\": %m", FilePathName(file)));
    }
    return descriptor;
}

void do_chore(Hosting* hosting) {
    dt_study* study = hosting->reading.study;
    const dt_chore* chore = dt_study_chore(study);
    int descriptor = -1;

    if (chore == NULL) {
        return;
    }
    if (chore->kind == DT_SCAN) {
        scan_source(&hosting->reading,
                    chore->may_scan_again && hosting->passes.kind == DT_READ_ONCE);
    } else if (chore->kind == DT_MAKE_FILE) {
        descriptor = make_file(hosting, chore->file_bytes);
    } else {
        MemoryContext pass = AllocSetContextCreate(CurrentMemoryContext, "decision_tree pass",
                                                   ALLOCSET_DEFAULT_SIZES);
        MemoryContext outer = MemoryContextSwitchTo(pass);

        run_pass(&hosting->passes, chore, study);
        MemoryContextSwitchTo(outer);
        MemoryContextDelete(pass);
    }
    dt_study_end_chore(study, descriptor);
}

void end_hosting(Hosting* hosting) {
    ListCell* cell;

    drop_copy(&hosting->reading);
    foreach (cell, hosting->files) {
        FileClose(lfirst_int(cell));
    }
}
