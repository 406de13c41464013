#include "postgres.h"

#include "access/relation.h"
#include "access/xact.h"
#include "storage/lmgr.h"
#include "utils/rel.h"
#include "utils/snapmgr.h"

#include "pg/snapshot.h"

CommandId calling_command(void) {
    return ActiveSnapshotSet() ? GetActiveSnapshot()->curcid : GetCurrentCommandId(false);
}

void push_new_snapshot(void) {
    if (!IsInParallelMode()) {
        CommandCounterIncrement();
    }
    PushCopiedSnapshot(GetTransactionSnapshot());
}

// A statement that has ended keeps its lock, but only one that is running has the table open.
static bool is_being_written(Oid table) {
    Relation opened = relation_open(table, NoLock);
    bool is_written =
        opened->rd_refcnt > 1 && CheckRelationLockedByMe(opened, RowExclusiveLock, false);

    relation_close(opened, NoLock);
    return is_written;
}

static bool reads_what_is_being_written(SPIPlanPtr plan) {
    CachedPlan* planned = SPI_plan_get_cached_plan(plan);
    bool found = false;
    ListCell* cell;

    foreach (cell, linitial_node(PlannedStmt, planned->stmt_list)->rtable) {
        const RangeTblEntry* entry = lfirst(cell);

        found = found || (entry->rtekind == RTE_RELATION && is_being_written(entry->relid));
    }
    ReleaseCachedPlan(planned, NULL);
    return found;
}

void renew_snapshot_for(SPIPlanPtr plan, CommandId caller) {
    bool is_half_written = reads_what_is_being_written(plan);

    PopActiveSnapshot();
    push_new_snapshot();

    // An UPDATE that fills a table's gaps must not learn from the rows that it has filled so far.
    if (is_half_written) {
        GetActiveSnapshot()->curcid = caller;
    }
}
