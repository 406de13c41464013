#include "postgres.h"

#include "access/table.h"
#include "access/xact.h"
#include "catalog/pg_collation.h"
#include "commands/defrem.h"
#include "foreign/foreign.h"
#include "miscadmin.h"
#include "optimizer/optimizer.h"
#include "parser/parsetree.h"
#include "storage/lmgr.h"
#include "utils/acl.h"
#include "utils/builtins.h"
#include "utils/guc.h"
#include "utils/lsyscache.h"
#include "utils/rls.h"
#include "utils/ruleutils.h"

#include "pg/core_call.h"
#include "pg/shards.h"
#include "pg/source_traits.h"
#include "pg/version.h"

#define CREATE_HINT "Run CREATE EXTENSION decision_tree there."

static const Obstacle none = {0};

static const char* name_of(Oid table) {
    return quote_qualified_identifier(get_namespace_name(get_rel_namespace(table)),
                                      get_rel_name(table));
}

// For Citus it goes through format().
static char* expression_sql(Node* expression, Oid table, dt_access_kind kind) {
    char* sql = deparse_expression(expression, deparse_context_for("source", table), false, true);

    return kind != DT_CITUS ? sql
                            : TextDatumGetCString(DirectFunctionCall3Coll(
                                  replace_text, C_COLLATION_OID, CStringGetTextDatum(sql),
                                  CStringGetTextDatum("%"), CStringGetTextDatum("%%")));
}

static void write_expressions(const Source* source, const dt_study* study, Oid table,
                              PassQuery* query) {
    Node* condition = source->select->jointree->quals;
    ListCell* cell;

    foreach (cell, wanted_columns(study)) {
        const TargetEntry* entry =
            list_nth_node(TargetEntry, source->select->targetList, lfirst_int(cell));
        char* sql = expression_sql((Node*)entry->expr, table, query->kind);

        query->columns = lappend(query->columns, sql);
        query->names = lappend(query->names, entry->resname);
        query->varying_column =
            contain_var_clause((Node*)entry->expr) ? sql : query->varying_column;
    }
    query->condition = condition != NULL ? expression_sql(condition, table, query->kind) : "true";
}

static bool fetches_rows(const Plan* plan) {
    bool counts_here = false;

    for (; plan != NULL && !IsA(plan, ForeignScan); plan = plan->lefttree) {
        counts_here = counts_here || IsA(plan, Agg);
    }
    return plan != NULL && counts_here;
}

static bool lists_extension(const ForeignServer* server) {
    ListCell* cell;

    foreach (cell, server->options) {
        if (strcmp(lfirst_node(DefElem, cell)->defname, "extensions") == 0) {
            return strstr(defGetString(lfirst(cell)), "decision_tree") != NULL;
        }
    }
    return false;
}

static Obstacle why_rows_are_fetched(const ForeignServer* server, char* table,
                                     const PassQuery* query) {
    const char* name = quote_identifier(server->servername);

    if (!lists_extension(server)) {
        return (Obstacle){psprintf("the counting cannot be sent to server %s", name),
                          "Add decision_tree to the server's option \"extensions\"."};
    }
    for (int i = 0; i < list_length(query->columns); i++) {
        PassQuery alone = {query->kind, list_make1(list_nth(query->columns, i)),
                           .condition = "true"};

        if (fetches_rows(plan_of_pass(&alone, list_make1(table)))) {
            return (Obstacle){
                psprintf("postgres_fdw cannot send column \"%s\" to server %s",
                         (char*)list_nth(query->names, i), name),
                "In the foreign table, declare an enum as text and a domain as its base type. "
                "Compute a column in a view on the server, or leave it out."};
        }
    }
    return (Obstacle){psprintf("postgres_fdw cannot send the condition to server %s", name),
                      "Simplify it, or put it in a view on the server."};
}

// The column keeps the call from being worked out here.
static bool has_extension(const char* table, const char* column) {
    MemoryContext context = CurrentMemoryContext;
    ResourceOwner owner = CurrentResourceOwner;
    ErrorData* volatile error = NULL;

    BeginInternalSubTransaction(NULL);
    MemoryContextSwitchTo(context);
    PG_TRY();
    {
        SPI_execute(
            psprintf("SELECT FROM %s WHERE decision_tree.check_version(%s::bytea, %s) LIMIT 1",
                     table, quote_literal_cstr(extension_version()), column),
            true, 0);
        ReleaseCurrentSubTransaction();
    }
    PG_CATCH();
    {
        MemoryContextSwitchTo(context);
        error = CopyErrorData();
        FlushErrorState();
        RollbackAndReleaseCurrentSubTransaction();
    }
    PG_END_TRY();
    MemoryContextSwitchTo(context);
    CurrentResourceOwner = owner;
    if (error != NULL && error->sqlerrcode != ERRCODE_UNDEFINED_SCHEMA &&
        error->sqlerrcode != ERRCODE_UNDEFINED_FUNCTION) {
        ReThrowError(error);
    }
    return error == NULL;
}

// A partition is read directly, so its own privileges and policies would apply.
static Obstacle add_partition(Oid leaf, Oid parent, PassQuery* query) {
    char* table = psprintf("ONLY %s AS source", name_of(leaf));

    if (leaf != parent && (check_enable_rls(leaf, InvalidOid, true) == RLS_ENABLED ||
                           pg_class_aclcheck(leaf, GetUserId(), ACL_SELECT) != ACLCHECK_OK)) {
        return (Obstacle){
            psprintf("this role may not read all of partition %s directly", name_of(leaf)),
            "Grant SELECT on the partitions too."};
    }
    query->tables = lappend(query->tables, table);
    if (get_rel_relkind(leaf) != RELKIND_FOREIGN_TABLE) {
        return none;
    }

    const ForeignServer* server = GetForeignServer(GetForeignTable(leaf)->serverid);

    if (fetches_rows(plan_of_pass(query, list_make1(table)))) {
        return why_rows_are_fetched(server, table, query);
    }
    if (!has_extension(table, query->varying_column)) {
        return (Obstacle){
            psprintf("server %s does not have the extension", quote_identifier(server->servername)),
            CREATE_HINT};
    }
    return none;
}

static Obstacle plan_for_partitions(const Query* select, Oid parent, PassQuery* query) {
    int remote = 0;
    ListCell* cell;

    if (query->varying_column == NULL) {
        return (Obstacle){"all of the columns are constants", "Select some of the table's."};
    }
    foreach (cell, tables_scanned_by(select)) {
        Obstacle obstacle = add_partition(lfirst_oid(cell), parent, query);

        if (obstacle.reason != NULL) {
            return obstacle;
        }
        remote += is_postgres_fdw_table(lfirst_oid(cell));
    }

    const Plan* plan = plan_of_pass(query, query->tables);

    if (remote > 1 && IsA(plan, Append) && ((const Append*)plan)->nasyncplans == 0) {
        ereport(
            NOTICE, errmsg("the servers count one after another"),
            errhint(
                "For them to count at the same time, give each the option async_capable 'true'."));
    }
    return none;
}

static void note_version(Datum version, void* is_missing) {
    if (TextDatumGetCString(version)[0] == '\0') {
        *(bool*)is_missing = true;
    } else {
        check_same_version(TextDatumGetCString(version), extension_version());
    }
}

static Obstacle plan_for_citus(Oid table, PassQuery* query) {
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
    return is_missing ? (Obstacle){"a worker does not have the extension", CREATE_HINT} : none;
}

Obstacle plan_for_shards(const Source* source, const dt_study* study, PassQuery* query) {
    const RangeTblEntry* from =
        source->select->rtable != NIL ? rt_fetch(1, source->select->rtable) : NULL;

    if (dt_study_need_for_rows(study)[0] != '\0') {
        return (Obstacle){dt_study_need_for_rows(study),
                          "Shards count for a single tree whose options need no rows."};
    }
    if (from != NULL && from->rtekind == RTE_RELATION &&
        check_enable_rls(from->relid, InvalidOid, true) == RLS_ENABLED) {
        return (Obstacle){"row-level security applies to the table",
                          "Train as a role that bypasses it."};
    }
    if (from == NULL || !is_plain_selection(source->select)) {
        return (Obstacle){"the source is more than a selection from one table",
                          "Shards count for one table with a WHERE and computed columns, if all "
                          "their functions are immutable."};
    }

    // This reads nothing, and is refused as reading the source would be.
    SPI_execute(psprintf("SELECT %s FROM %s WHERE false",
                         columns_sql(source, wanted_columns(study)), from_sql(source)),
                true, 0);

    int level = use_neutral_settings();

    query->kind = citus_shards(from->relid) > 0 ? DT_CITUS : DT_POSTGRES_FDW;
    write_expressions(source, study, from->relid, query);

    Obstacle obstacle = query->kind == DT_CITUS
                            ? plan_for_citus(from->relid, query)
                            : plan_for_partitions(source->select, from->relid, query);

    AtEOXact_GUC(true, level);
    return obstacle;
}
