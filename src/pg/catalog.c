#include "postgres.h"

#include "access/htup_details.h"
#include "catalog/pg_type.h"
#include "executor/spi.h"
#include "funcapi.h"
#include "miscadmin.h"
#include "utils/builtins.h"
#include "utils/fmgrprotos.h"
#include "utils/lsyscache.h"
#include "utils/snapmgr.h"
#include "utils/timestamp.h"

#include "pg/catalog.h"
#include "pg/core_call.h"
#include "pg/store_details.h"

enum { NAME = 1, VERSION = 2, SOURCE = 8, SCORES = 9, NOTE = 10, TRAINED_AT = 11 };

// The trees are taken out once, since they may be huge. A damaged model gives NULLs, not an error.
static char* versions_query(const char* table, const char* rest) {
    return psprintf(
        "SELECT name, version, pg_catalog.jsonb_extract_path_text(m, 'algorithm') AS algorithm,"
        " pg_catalog.jsonb_extract_path_text(m, 'target', 'name') AS target,"
        " ARRAY(SELECT pg_catalog.jsonb_extract_path_text(f, 'name')"
        "       FROM pg_catalog.jsonb_path_query(m, '$.features[*] ? (!exists(@.part))') f) AS "
        "features,"
        " pg_catalog.int8(pg_catalog.jsonb_path_query_first(m,"
        "   '$.summaries ? (!exists(@.from_refresh))"
        ".rows ? (@.type() == \"number\" && @ > 0 && @ < 1e18)')) AS rows,"
        " size, NULL::pg_catalog.text AS source,"
        " (SELECT pg_catalog.jsonb_object_agg(pg_catalog.jsonb_extract_path_text(s, 'metric'),"
        "                                     pg_catalog.jsonb_extract_path(s, 'value'))"
        "  FROM pg_catalog.jsonb_path_query(m, '$.score ? (@.metric.type() == \"string\")') s) AS "
        "scores,"
        " NULL::pg_catalog.text AS note, trained_at::pg_catalog.timestamptz,"
        " trained_by::pg_catalog.text "
        "FROM (SELECT name, version, trained_at, trained_by,"
        "       pg_catalog.pg_column_size(model)::pg_catalog.int8 AS size,"
        "       CASE WHEN pg_catalog.jsonb_typeof(model) OPERATOR(pg_catalog.=) 'object'"
        "            THEN pg_catalog.jsonb_delete(model, 'trees'::pg_catalog.text) END AS m"
        "      FROM %s WHERE name IS NOT NULL AND version IS NOT NULL %s OFFSET 0) versions",
        table, rest);
}

static Version version_at(uint64 row, int trained_at) {
    HeapTuple tuple = SPI_tuptable->vals[row];
    TupleDesc columns = SPI_tuptable->tupdesc;
    bool is_null;

    return (Version){SPI_getvalue(tuple, columns, NAME),
                     DatumGetInt32(SPI_getbinval(tuple, columns, VERSION, &is_null)),
                     DatumGetTimestampTz(SPI_getbinval(tuple, columns, trained_at, &is_null))};
}

static NullableDatum with_scores(NullableDatum old, NullableDatum added) {
    if (added.isnull) {
        return old;
    }

    Datum all =
        old.isnull ? added.value : DirectFunctionCall2(jsonb_concat, old.value, added.value);

    return (NullableDatum){all, false};
}

// Completes a row of the query's result.
static HeapTuple with_details(uint64 row, const char* prefix, Oid table) {
    Version version = version_at(row, TRAINED_AT);
    Details details = read_details(table, version, GetActiveSnapshot());
    NullableDatum in_model;

    in_model.value =
        SPI_getbinval(SPI_tuptable->vals[row], SPI_tuptable->tupdesc, SCORES, &in_model.isnull);
    details.scores = with_scores(in_model, details.scores);
    return heap_modify_tuple_by_cols(
        SPI_tuptable->vals[row], SPI_tuptable->tupdesc, 4, (int[]){NAME, SOURCE, SCORES, NOTE},
        (Datum[]){CStringGetTextDatum(psprintf("%s%s", prefix, version.name)), details.source.value,
                  details.scores.value, details.note.value},
        (bool[]){false, details.source.isnull, details.scores.isnull, details.note.isnull});
}

void list_versions(ModelName store, const char* prefix, Tuplestorestate* rows) {
    Oid details = details_of(store.table_id);

    SPI_connect();
    SPI_execute(versions_query(store.table, "ORDER BY name, version"), true, 0);
    for (uint64 row = 0; row < SPI_processed; row++) {
        CHECK_FOR_INTERRUPTS();
        tuplestore_puttuple(rows, with_details(row, prefix, details));
    }
    SPI_finish();
}

const char* newest_version_json(const char* name) {
    ModelName place = resolve_model_name(name, ACL_SELECT);
    MemoryContext context = CurrentMemoryContext;
    const char* json = NULL;

    SPI_connect();
    SPI_execute_with_args(
        versions_query(place.table,
                       "AND name OPERATOR(pg_catalog.=) $1 ORDER BY version DESC LIMIT 1"),
        1, (Oid[]){TEXTOID}, (Datum[]){CStringGetTextDatum(place.bare)}, NULL, true, 0);
    if (SPI_processed > 0) {
        HeapTuple row =
            with_details(0, pnstrdup(name, place.bare - name), details_of(place.table_id));
        Datum record = heap_copy_tuple_as_datum(row, BlessTupleDesc(SPI_tuptable->tupdesc));

        json = MemoryContextStrdup(context, text_to_utf8(DirectFunctionCall1(row_to_json, record)));
    }
    SPI_finish();
    return json;
}

static bool finds_version(ModelName name, int32 version, const char* rest_of_query) {
    SPI_execute_with_args(
        psprintf("SELECT name, version, trained_at::pg_catalog.timestamptz FROM %s "
                 "WHERE name OPERATOR(pg_catalog.=) $1 AND version OPERATOR(pg_catalog.=) $2 %s",
                 name.table, rest_of_query),
        2, (Oid[]){TEXTOID, INT4OID},
        (Datum[]){CStringGetTextDatum(name.bare), Int32GetDatum(version)}, NULL, false, 0);
    return SPI_processed > 0;
}

// A role may annotate what it stored. For other versions it must be allowed to update their rows.
static Version version_to_annotate(ModelName name, int32 version) {
    if (!finds_version(name, version, "")) {
        raise_missing(name, &version);
    }
    if (finds_version(name, version, "AND trained_by OPERATOR(pg_catalog.=) CURRENT_USER")) {
        resolve_model_name(name.written, ACL_SELECT | ACL_INSERT);
    } else {
        resolve_model_name(name.written, ACL_SELECT | ACL_UPDATE);
        if (!finds_version(name, version, "FOR KEY SHARE")) {
            ereport(
                ERROR, errcode(ERRCODE_INSUFFICIENT_PRIVILEGE),
                errmsg("permission denied for version %d of model \"%s\"", version, name.written),
                errhint("A policy on %s does not let you update it.", name.table));
        }
    }
    return version_at(0, 3);
}

void annotate_version(ModelName name, int32 version, NullableDatum note, NullableDatum scores) {
    Oid table = details_of(name.table_id);

    if (!OidIsValid(table)) {
        ereport(ERROR, errcode(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE),
                errmsg("the store %s has no table for notes", name.table),
                errhint("Its owner can run SELECT decision_tree.create_store(%s);",
                        quote_literal_cstr(get_namespace_name(get_rel_namespace(name.table_id)))));
    }
    lock_details(table, (Version){name.bare, version});
    SPI_connect();

    Version found = version_to_annotate(name, version);
    Details details = read_details(table, found, SnapshotSelf);

    details.note = note.isnull ? details.note : note;
    details.scores = with_scores(details.scores, scores);
    write_details(table, found, details);
    SPI_finish();
}
