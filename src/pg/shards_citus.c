// Whether the workers of Citus can count.
#include "postgres.h"

#include "access/table.h"
#include "storage/lmgr.h"
#include "utils/builtins.h"

#include "pg/shards.h"
#include "pg/version.h"

static void note_version(Datum version, void* is_missing) {
    if (TextDatumGetCString(version)[0] == '\0') {
        *(bool*)is_missing = true;
    } else {
        check_same_version(TextDatumGetCString(version), extension_version());
    }
}

Obstacle plan_for_citus(Oid table, PassQuery* query) {
    Relation opened = table_open(table, NoLock);
    bool is_written = CheckRelationLockedByMe(opened, RowExclusiveLock, true);
    bool is_missing = false;

    table_close(opened, NoLock);

    // Each pass has connections of its own, which would not see those writes, or wait for them.
    if (is_written) {
        return (Obstacle){"this transaction has written to the table, or locked it",
                          "Commit first."};
    }
    run_on_shards(table,
                  "SELECT coalesce(max(extversion), '') FROM pg_catalog.pg_extension WHERE extname "
                  "= 'decision_tree'",
                  note_version, &is_missing);
    query->distributed = table;
    query->tables = list_make1("%s AS source");
    return is_missing ? (Obstacle){"a worker does not have the extension", CREATE_HINT}
                      : NO_OBSTACLE;
}
