#include "postgres.h"

#include "access/sysattr.h"
#include "catalog/pg_class.h"
#include "catalog/pg_inherits.h"
#include "commands/extension.h"
#include "executor/spi.h"
#include "foreign/foreign.h"
#include "nodes/nodeFuncs.h"
#include "optimizer/optimizer.h"
#include "parser/parsetree.h"
#include "tcop/tcopprot.h"
#include "utils/lsyscache.h"

#include "pg/source_traits.h"

static List* leaves_of(const RangeTblEntry* relation) {
    List* leaves = relation->inh ? find_all_inheritors(relation->relid, AccessShareLock, NULL)
                                 : list_make1_oid(relation->relid);
    ListCell* cell;

    foreach (cell, leaves) {
        if (get_rel_relkind(lfirst_oid(cell)) == RELKIND_PARTITIONED_TABLE) {
            leaves = foreach_delete_current(leaves, cell);
        }
    }
    return leaves;
}

static List* add_scanned(List* tables, const Plan* plan, const List* range_table) {
    const List* parts = IsA(plan, Append)       ? ((const Append*)plan)->appendplans
                        : IsA(plan, CustomScan) ? ((const CustomScan*)plan)->custom_plans
                        : plan->lefttree != NULL && !IsA(plan, BitmapHeapScan)
                            ? list_make1(plan->lefttree)
                            : NIL;
    ListCell* cell;

    foreach (cell, parts) {
        tables = add_scanned(tables, lfirst(cell), range_table);
    }
    if (parts != NIL || IsA(plan, Result)) {
        return tables;
    }

    // An extension's scan may stand for the whole table.
    Index scanned = Max(1, ((const Scan*)plan)->scanrelid);

    return list_concat(tables, leaves_of(rt_fetch(scanned, range_table)));
}

// Nothing holds a foreign partition to its bounds, so one that is pruned may have rows that match.
List* tables_scanned_by(const Query* selection) {
    Query* unsorted = (Query*)copyObjectImpl(selection);

    unsorted->sortClause = NIL;

    const PlannedStmt* planned = pg_plan_query(unsorted, NULL, 0, NULL);

    return add_scanned(NIL, planned->planTree, planned->rtable);
}

bool is_postgres_fdw_table(Oid table) {
    if (get_rel_relkind(table) != RELKIND_FOREIGN_TABLE) {
        return false;
    }

    Oid handler = GetForeignDataWrapper(GetForeignServer(GetForeignTable(table)->serverid)->fdwid)
                      ->fdwhandler;

    return OidIsValid(handler) && strcmp(get_func_name(handler), "postgres_fdw_handler") == 0;
}

int citus_shards(Oid table) {
    if (!OidIsValid(get_extension_oid("citus", true))) {
        return 0;
    }
    SPI_execute(
        psprintf("SELECT FROM pg_catalog.pg_dist_shard WHERE logicalrelid::pg_catalog.oid "
                 "OPERATOR(pg_catalog.=) '%u'::pg_catalog.oid AND shardminvalue IS NOT NULL",
                 table),
        true, 0);
    return (int)SPI_processed;
}

// Which rows these give, or their values, may depend on the order in which they are read.
static bool depends_on_order(const Query* query) {
    return query->hasAggs || query->hasWindowFuncs || query->limitCount != NULL ||
           query->limitOffset != NULL || query->distinctClause != NIL ||
           query->groupClause != NIL || query->groupingSets != NIL || query->havingQual != NULL ||
           query->setOperations != NULL;
}

static void note_tables(const List* tables, SourceTraits* traits) {
    ListCell* cell;

    foreach (cell, tables) {
        if (get_rel_relkind(lfirst_oid(cell)) == RELKIND_FOREIGN_TABLE) {
            traits->is_repeatable = false;
            traits->has_shards = traits->has_shards || is_postgres_fdw_table(lfirst_oid(cell));
        }
    }
}

static bool note_traits(Node* node, void* context) {
    SourceTraits* traits = context;

    if (node != NULL && IsA(node, RangeTblEntry)) {
        const RangeTblEntry* entry = (RangeTblEntry*)node;

        if (entry->rtekind == RTE_RELATION) {
            traits->has_shards = traits->has_shards || citus_shards(entry->relid) > 0;
            note_tables(leaves_of(entry), traits);
        }
        traits->is_repeatable =
            traits->is_repeatable && entry->rtekind != RTE_FUNCTION && entry->tablesample == NULL;
        return false;
    }
    if (node != NULL && IsA(node, Query)) {
        traits->is_repeatable = traits->is_repeatable && !depends_on_order((Query*)node);
        return query_tree_walker((Query*)node, note_traits, traits, QTW_EXAMINE_RTES_BEFORE);
    }
    return expression_tree_walker(node, note_traits, traits);
}

SourceTraits traits_of(Query* select) {
    SourceTraits traits = {.is_repeatable = !contain_volatile_functions((Node*)select)};

    note_traits((Node*)select, &traits);
    if (traits.has_shards && is_plain_selection(select) &&
        citus_shards(rt_fetch(1, select->rtable)->relid) == 0) {
        traits = (SourceTraits){.is_repeatable = true};
        note_tables(tables_scanned_by(select), &traits);
    }
    traits.is_repeatable = traits.is_repeatable && !traits.has_shards;
    return traits;
}

bool is_plain_selection(Query* select) {
    Bitmapset* columns = NULL;

    if (list_length(select->rtable) != 1 || depends_on_order(select) || select->hasSubLinks ||
        select->hasTargetSRFs || contain_mutable_functions((Node*)select)) {
        return false;
    }

    const RangeTblEntry* from = linitial_node(RangeTblEntry, select->rtable);

    // A shard's system columns and row type are not the table's.
    pull_varattnos((Node*)select->targetList, 1, &columns);
    pull_varattnos(select->jointree->quals, 1, &columns);

    int first = bms_next_member(columns, -1);

    return from->rtekind == RTE_RELATION && from->tablesample == NULL &&
           first + FirstLowInvalidHeapAttributeNumber > 0;
}
