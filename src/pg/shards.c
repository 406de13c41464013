#include "postgres.h"

#include "catalog/pg_collation.h"
#include "optimizer/optimizer.h"
#include "parser/parsetree.h"
#include "utils/builtins.h"
#include "utils/guc.h"
#include "utils/rls.h"
#include "utils/ruleutils.h"

#include "pg/module.h"
#include "pg/shards.h"
#include "pg/source_traits.h"

// Citus passes the text through format(), so there a percent sign must be doubled.
static char* expression_sql(Node* expression, Oid table, dt_access_kind kind) {
    char* sql = deparse_expression(expression, deparse_context_for("source", table), false, true);

    return kind != DT_CITUS ? sql
                            : TextDatumGetCString(DirectFunctionCall3Coll(
                                  replace_text, C_COLLATION_OID, CStringGetTextDatum(sql),
                                  CStringGetTextDatum("%"), CStringGetTextDatum("%%")));
}

static void write_expressions(const Source* source, const dt_job* job, Oid table,
                              PassQuery* query) {
    Node* condition = source->select->jointree->quals;
    ListCell* cell;

    foreach (cell, wanted_columns(job)) {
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

Obstacle plan_for_shards(const Source* source, const dt_job* job, PassQuery* query) {
    const RangeTblEntry* from =
        source->select->rtable != NIL ? rt_fetch(1, source->select->rtable) : NULL;

    if (dt_job_why_rows_needed(job)[0] != '\0') {
        return (Obstacle){dt_job_why_rows_needed(job),
                          "Leave out that option, or use another algorithm."};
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
    SPI_execute(psprintf("SELECT %s FROM %s WHERE false", columns_sql(source, wanted_columns(job)),
                         from_sql(source)),
                true, 0);

    int level = use_neutral_settings();

    query->kind = citus_shards(from->relid) > 0 ? DT_CITUS : DT_POSTGRES_FDW;
    write_expressions(source, job, from->relid, query);

    Obstacle obstacle = query->kind == DT_CITUS
                            ? plan_for_citus(from->relid, query)
                            : plan_for_partitions(source->select, from->relid, query);

    AtEOXact_GUC(true, level);
    return obstacle;
}
