#include "postgres.h"

#include "access/htup_details.h"
#include "access/relation.h"
#include "access/xact.h"
#include "catalog/pg_language.h"
#include "catalog/pg_proc.h"
#include "nodes/nodeFuncs.h"
#include "storage/lmgr.h"
#include "utils/rel.h"
#include "utils/snapmgr.h"
#include "utils/syscache.h"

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

// A statement that is writing a table holds this lock and has it open. So does one that reads it
// after an earlier write, and PostgreSQL offers no way to tell the two apart.
static bool may_be_half_written(Oid table) {
    Relation opened = relation_open(table, NoLock);
    bool is_written =
        opened->rd_refcnt > 1 && CheckRelationLockedByMe(opened, RowExclusiveLock, false);

    relation_close(opened, NoLock);
    return is_written;
}

static bool scans_half_written_table(SPIPlanPtr plan) {
    CachedPlan* planned = SPI_plan_get_cached_plan(plan);
    bool found = false;
    ListCell* cell;

    foreach (cell, linitial_node(PlannedStmt, planned->stmt_list)->rtable) {
        const RangeTblEntry* entry = lfirst(cell);

        found = found || (entry->rtekind == RTE_RELATION && may_be_half_written(entry->relid));
    }
    ReleaseCachedPlan(planned, NULL);
    return found;
}

// The plan does not show the tables that a function in SQL or a procedural language reads. An
// aggregate is always marked immutable, whatever its support functions do.
static bool may_read_any_table(Oid function, void* unused) {
    HeapTuple row = SearchSysCache1(PROCOID, ObjectIdGetDatum(function));
    bool may_read = false;

    if (row != NULL) {
        Form_pg_proc form = (Form_pg_proc)GETSTRUCT(row);

        may_read =
            function >= FirstNormalObjectId && form->prolang != ClanguageId &&
            (form->provolatile != PROVOLATILE_IMMUTABLE || form->prokind == PROKIND_AGGREGATE);
        ReleaseSysCache(row);
    }
    return may_read;
}

static bool hides_tables(Node* node, void* unused) {
    if (node != NULL && IsA(node, Query)) {
        return query_tree_walker((Query*)node, hides_tables, NULL, 0);
    }
    return node != NULL && (check_functions_in_node(node, may_read_any_table, NULL) ||
                            expression_tree_walker(node, hides_tables, NULL));
}

void renew_snapshot_for(const Source* source, SPIPlanPtr plan) {
    bool is_as_subquery =
        scans_half_written_table(plan) || hides_tables((Node*)source->select, NULL);

    PopActiveSnapshot();
    push_new_snapshot();

    // An UPDATE that fills a table's gaps must not learn from the rows that it has filled so far.
    if (is_as_subquery) {
        GetActiveSnapshot()->curcid = source->calling_command;
    }
}
