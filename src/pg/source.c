#include "postgres.h"

#include "access/xact.h"
#include "catalog/pg_inherits.h"
#include "catalog/pg_type.h"
#include "miscadmin.h"
#include "nodes/nodeFuncs.h"
#include "parser/parser.h"
#include "tcop/utility.h"
#include "utils/acl.h"
#include "utils/builtins.h"
#include "utils/lsyscache.h"
#include "utils/snapmgr.h"

#include "pg/batch.h"
#include "pg/identifiers.h"
#include "pg/relation_name.h"
#include "pg/snapshot.h"
#include "pg/source.h"
#include "pg/values.h"

#define SOURCE_HINT "Pass the name of a table or view, or one SELECT."

// A syntax error's position lies in the source, not in the caller's statement.
static void point_into_source(void* query) {
    int position = geterrposition();

    if (position > 0) {
        errposition(0);
        internalerrposition(position);
        internalerrquery(query);
    }
}

// By the grammar alone, since a script's later statements may name what its first would create.
static void check_is_one_select(const char* query) {
    ErrorContextCallback on_error = {error_context_stack, point_into_source, (char*)query};

    error_context_stack = &on_error;
    const List* statements = raw_parser(query, RAW_PARSE_DEFAULT);
    error_context_stack = on_error.previous;

    if (list_length(statements) != 1) {
        ereport(ERROR, errcode(ERRCODE_SYNTAX_ERROR),
                errmsg("the source holds %d statements instead of one", list_length(statements)),
                errhint(SOURCE_HINT));
    }

    Node* statement = linitial_node(RawStmt, statements)->stmt;

    if (!IsA(statement, SelectStmt)) {
        ereport(ERROR, errcode(ERRCODE_WRONG_OBJECT_TYPE),
                errmsg("the source is %s, not a SELECT", CreateCommandName(statement)),
                errhint(SOURCE_HINT));
    }
}

static bool locks_rows(Node* node, void* unused) {
    if (node != NULL && IsA(node, Query)) {
        return ((Query*)node)->rowMarks != NIL ||
               query_tree_walker((Query*)node, locks_rows, NULL, 0);
    }
    return expression_tree_walker(node, locks_rows, NULL);
}

static CachedPlanSource* parse_one_select(const char* query) {
    check_is_one_select(query);

    CachedPlanSource* statement = linitial(SPI_plan_get_plan_sources(SPI_prepare(query, 0, NULL)));
    Query* select = linitial_node(Query, statement->query_list);

    if (list_length(statement->query_list) > 1 || select->commandType != CMD_SELECT ||
        select->hasModifyingCTE || locks_rows((Node*)select, NULL)) {
        ereport(ERROR, errcode(ERRCODE_READ_ONLY_SQL_TRANSACTION),
                errmsg("the source must not write or lock rows"),
                errhint("Leave out INTO, FOR UPDATE and any INSERT, UPDATE or DELETE."));
    }
    return statement;
}

void reserve_columns(Source* source, int most) {
    source->columns = palloc(sizeof *source->columns * most);
    source->names = palloc(sizeof *source->names * most);
    source->types = palloc(sizeof *source->types * most);
}

void add_column(Source* source, const char* name, Oid type, bool identifies_rows) {
    ValueReader reader;
    bool is_supported = reader_for_type(type, &reader);
    TextOrigin of_name = {.part = psprintf("the name of column %d", source->column_count + 1)};
    const char* utf8_name = value_to_utf8(name, (int)strlen(name), &of_name);

    ContainerType inner;
    bool is_container = !is_supported && container_for_type(type, utf8_name, &inner);

    source->names[source->column_count] = name;
    source->types[source->column_count] = type;
    source->columns[source->column_count++] = (dt_source_column){
        .name = utf8_name,
        .declared_type = to_utf8(format_type_be(type)),
        .is_supported = is_supported,
        .type = is_container ? inner.reader.type : reader.type,
        .is_identifier = identifies_rows,
        .enum_labels = enum_labels(type, utf8_name),
        .is_container = is_container,
        .container = is_container ? inner.container : DT_JSONB,
    };
}

static void describe_columns(Source* source, const Query* select) {
    ListCell* cell;

    reserve_columns(source, list_length(select->targetList));
    foreach (cell, select->targetList) {
        const TargetEntry* entry = lfirst_node(TargetEntry, cell);

        if (!entry->resjunk) {
            add_column(source, entry->resname, exprType((Node*)entry->expr),
                       is_identifier(entry->resorigtbl, entry->resorigcol));
        }
    }
}

// Selecting every column of a table spares the executor its projection.
static bool gives_tuples(const Query* select, int column_count) {
    const RangeTblEntry* from = linitial_node(RangeTblEntry, select->rtable);

    if (from->rtekind != RTE_RELATION ||
        (from->relkind != RELKIND_RELATION && from->relkind != RELKIND_MATVIEW)) {
        return false;
    }
    return !has_subclass(from->relid) && list_length(from->eref->colnames) == column_count &&
           pg_class_aclcheck(from->relid, GetUserId(), ACL_SELECT) == ACLCHECK_OK;
}

static void describe_source(const char* text, Source* source) {
    source->relation = find_relation(text);
    if (source->relation != NULL) {
        text = psprintf("SELECT * FROM %s", source->relation);
    }

    const CachedPlanSource* statement = parse_one_select(text);
    const RawStmt* raw = statement->raw_parse_tree;

    text += raw->stmt_location;
    source->query = raw->stmt_len > 0 ? pnstrdup(text, raw->stmt_len) : text;
    source->select = copyObject(linitial_node(Query, statement->query_list));
    describe_columns(source, source->select);
    source->gives_tuples =
        source->relation != NULL && gives_tuples(source->select, source->column_count);
}

void with_source(const char* text, UseSource use, void* argument) {
    bool was_read_only = XactReadOnly;

    // SPI's own read-only flag would let a volatile function in the source write. This is the
    // variable behind transaction_read_only, which from PostgreSQL 16 on cannot be set for the
    // length of a call. An abort does not restore it, and ROLLBACK AND CHAIN would pass it on.
    XactReadOnly = true;
    PG_TRY();
    {
        Source source = {.calling_command = calling_command()};

        SPI_connect();
        push_new_snapshot();
        describe_source(text, &source);
        PopActiveSnapshot();
        push_new_snapshot();
        use(&source, argument);
        PopActiveSnapshot();
        SPI_finish();
    }
    PG_FINALLY();
    { XactReadOnly = was_read_only; }
    PG_END_TRY();
}

// A relation's columns are named, so that grants on those alone are enough. A query's are numbered,
// since its names may repeat.
const char* column_sql(const Source* source, int column) {
    return source->relation != NULL ? quote_identifier(source->names[column])
                                    : psprintf("c%d", column);
}

const char* from_sql(const Source* source) {
    StringInfoData sql;

    if (source->relation != NULL) {
        return source->relation;
    }
    initStringInfo(&sql);
    appendStringInfo(&sql, "(%s\n) AS source(", source->query);
    for (int column = 0; column < source->column_count; column++) {
        appendStringInfo(&sql, "%sc%d", column > 0 ? ", " : "", column);
    }
    appendStringInfoChar(&sql, ')');
    return sql.data;
}

const char* columns_sql(const Source* source, const List* columns) {
    StringInfoData sql;

    initStringInfo(&sql);
    for (int i = 0; i < list_length(columns); i++) {
        appendStringInfo(&sql, "%s%s", i > 0 ? ", " : "",
                         column_sql(source, list_nth_int(columns, i)));
    }
    return sql.data;
}

SPIPlanPtr plan_source(const Source* source, const List* columns) {
    if (source->gives_tuples) {
        return SPI_prepare(source->query, 0, NULL);
    }
    return SPI_prepare_cursor(
        psprintf("SELECT %s FROM %s", columns_sql(source, columns), from_sql(source)), 0, NULL,
        CURSOR_OPT_PARALLEL_OK);
}

List* wanted_columns(const dt_job* job) {
    const dt_wanted_column* wanted;
    size_t count = dt_job_wanted(job, &wanted);
    List* columns = NIL;

    const int* places = places_in_query(wanted, (int)count);
    for (size_t i = 0; i < count; i++) {
        if (places[i] == list_length(columns)) {
            columns = lappend_int(columns, (int)wanted[i].column);
        }
    }
    return columns;
}

void check_column_names(const Source* source, const dt_job* job) {
    ListCell* cell;

    foreach (cell, wanted_columns(job)) {
        check_column_name(source->names[lfirst_int(cell)]);
    }
}

double estimated_rows(SPIPlanPtr plan) {
    CachedPlan* planned = SPI_plan_get_cached_plan(plan);
    double rows = linitial_node(PlannedStmt, planned->stmt_list)->planTree->plan_rows;

    ReleaseCachedPlan(planned, NULL);
    return rows;
}
