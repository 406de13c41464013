// Whether the servers behind a table's foreign partitions can count.
#include "postgres.h"

#include "access/xact.h"
#include "commands/defrem.h"
#include "foreign/foreign.h"
#include "miscadmin.h"
#include "utils/acl.h"
#include "utils/builtins.h"
#include "utils/lsyscache.h"
#include "utils/rls.h"

#include "pg/shards.h"
#include "pg/source_traits.h"
#include "pg/version.h"

static const char* name_of(Oid table) {
    return quote_qualified_identifier(get_namespace_name(get_rel_namespace(table)),
                                      get_rel_name(table));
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
        return NO_OBSTACLE;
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
    return NO_OBSTACLE;
}

Obstacle plan_for_partitions(const Query* select, Oid parent, PassQuery* query) {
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
    return NO_OBSTACLE;
}
