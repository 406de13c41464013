#include "postgres.h"

#include "catalog/pg_type.h"
#include "nodes/nodeFuncs.h"
#include "utils/builtins.h"
#include "utils/guc.h"
#include "utils/lsyscache.h"

#include "pg/identifiers.h"
#include "pg/relation_name.h"
#include "pg/source.h"
#include "pg/values.h"

#define SOURCE_HINT "Pass the name of a table or view, or one SELECT."

static CachedPlanSource* parse_one_select(const char* query) {
    List* statements = SPI_plan_get_plan_sources(SPI_prepare(query, 0, NULL));

    if (list_length(statements) != 1) {
        ereport(ERROR, errcode(ERRCODE_SYNTAX_ERROR),
                errmsg("the source holds %d statements instead of one", list_length(statements)),
                errhint(SOURCE_HINT));
    }

    CachedPlanSource* statement = linitial(statements);

    if (!IsA(statement->raw_parse_tree->stmt, SelectStmt)) {
        ereport(ERROR, errcode(ERRCODE_WRONG_OBJECT_TYPE),
                errmsg("the source is %s, not a SELECT", GetCommandTagName(statement->commandTag)),
                errhint(SOURCE_HINT));
    }

    Query* select = linitial_node(Query, statement->query_list);

    if (list_length(statement->query_list) > 1 || select->commandType != CMD_SELECT ||
        select->hasModifyingCTE || select->hasForUpdate) {
        ereport(ERROR, errcode(ERRCODE_READ_ONLY_SQL_TRANSACTION),
                errmsg("the source must not write or lock rows"),
                errhint("Leave out INTO, FOR UPDATE and any INSERT, UPDATE or DELETE."));
    }
    return statement;
}

static void describe_columns(Source* source, const Query* select) {
    int most = list_length(select->targetList);
    ListCell* cell;

    source->columns = palloc(sizeof *source->columns * most);
    source->names = palloc(sizeof *source->names * most);
    source->types = palloc(sizeof *source->types * most);
    foreach (cell, select->targetList) {
        const TargetEntry* entry = lfirst_node(TargetEntry, cell);
        Oid type = exprType((Node*)entry->expr);
        ValueReader reader;

        if (entry->resjunk) {
            continue;
        }

        bool is_supported = reader_for_type(type, &reader);

        source->names[source->column_count] = entry->resname;
        source->types[source->column_count] = type;
        source->columns[source->column_count++] = (dt_source_column){
            .name = to_utf8(entry->resname),
            .declared_type = to_utf8(format_type_be(type)),
            .is_supported = is_supported,
            .type = reader.type,
            .is_identifier = is_identifier(entry),
            .enum_labels = enum_labels(type),
        };
    }
}

int open_source(const char* text, Source* source) {
    int level = NewGUCNestLevel();

    // SPI's own read-only flag would let a volatile function in the source write.
    set_config_option("transaction_read_only", "on", PGC_USERSET, PGC_S_SESSION, GUC_ACTION_SAVE,
                      true, 0, false);
    SPI_connect();

    *source = (Source){.relation = find_relation(text)};
    if (source->relation != NULL) {
        text = psprintf("SELECT * FROM %s", source->relation);
    }

    const CachedPlanSource* statement = parse_one_select(text);
    const RawStmt* raw = statement->raw_parse_tree;

    text += raw->stmt_location;
    source->query = raw->stmt_len > 0 ? pnstrdup(text, raw->stmt_len) : text;
    describe_columns(source, linitial_node(Query, statement->query_list));
    return level;
}

void close_source(int opened) {
    SPI_finish();
    AtEOXact_GUC(true, opened);
}

// A relation's columns are named, so that grants on those alone are enough. A query's are numbered,
// since its names may repeat.
SPIPlanPtr plan_source(const Source* source, const List* columns) {
    StringInfoData sql;

    initStringInfo(&sql);
    appendStringInfoString(&sql, "SELECT");
    for (int i = 0; i < list_length(columns); i++) {
        int column = list_nth_int(columns, i);

        appendStringInfo(&sql, "%s %s", i > 0 ? "," : "",
                         source->relation != NULL ? quote_identifier(source->names[column])
                                                  : psprintf("c%d", column));
    }
    if (source->relation != NULL) {
        appendStringInfo(&sql, " FROM %s", source->relation);
    } else {
        appendStringInfo(&sql, " FROM (%s\n) AS source(", source->query);
        for (int column = 0; column < source->column_count; column++) {
            appendStringInfo(&sql, "%sc%d", column > 0 ? ", " : "", column);
        }
        appendStringInfoChar(&sql, ')');
    }
    return SPI_prepare_cursor(sql.data, 0, NULL, CURSOR_OPT_PARALLEL_OK);
}
