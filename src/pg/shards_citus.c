// Whether the workers of Citus can count.
#include "postgres.h"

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

// A write reaches a table through its partitions, its parent or a foreign key too, and then locks
// only the table that it names. So every table of Citus counts.
static bool has_written_to_workers(void) {
    SPI_execute("SELECT FROM pg_locks JOIN pg_dist_partition ON logicalrelid::oid = relation "
                "WHERE pid = pg_backend_pid() AND locktype = 'relation' "
                "AND mode NOT IN ('AccessShareLock', 'RowShareLock', 'SIReadLock') LIMIT 1",
                true, 0);
    return SPI_processed > 0;
}

Obstacle plan_for_citus(Oid table, PassQuery* query) {
    bool is_missing = false;

    // Each pass has connections of its own, which would not see those writes, or wait for them.
    if (has_written_to_workers()) {
        return (Obstacle){"this transaction has written to a table of Citus, or locked one",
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
