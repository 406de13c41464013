#include "postgres.h"

#include "access/genam.h"
#include "access/htup_details.h"
#include "access/table.h"
#include "catalog/namespace.h"
#include "catalog/pg_am.h"
#include "catalog/pg_type.h"
#include "executor/spi.h"
#include "miscadmin.h"
#include "utils/acl.h"
#include "utils/builtins.h"
#include "utils/fmgroids.h"
#include "utils/guc.h"
#include "utils/lsyscache.h"
#include "utils/rel.h"
#include "utils/snapmgr.h"

#include "pg/core_call.h"
#include "pg/module.h"
#include "pg/relation_name.h"
#include "pg/store.h"

// Operators are qualified, so that no look-alike on the search_path runs in their place.
#define NAME_MATCHES "name OPERATOR(pg_catalog.=) $1"
#define VERSION_MATCHES NAME_MATCHES " AND version OPERATOR(pg_catalog.=) $2"

static void run(const char* sql, ModelName name, Oid type, Datum second, bool read_only) {
    SPI_execute_with_args(sql, 2, (Oid[]){TEXTOID, type},
                          (Datum[]){CStringGetTextDatum(name.bare), second}, NULL, read_only, 0);
}

static Datum result_at(uint64 row, int column, bool* is_null) {
    return SPI_getbinval(SPI_tuptable->vals[row], SPI_tuptable->tupdesc, column, is_null);
}

static bool is_citus_worker(void) {
    return strncmp(application_name, "citus_internal", strlen("citus_internal")) == 0;
}

static void raise_missing(ModelName name, const int32* version) {
    const char* prefix = pnstrdup(name.written, name.bare - name.written);
    List* names = NIL;

    SPI_execute(psprintf("SELECT name, pg_catalog.max(version) FROM %s WHERE name IS NOT NULL "
                         "GROUP BY 1 ORDER BY 1",
                         name.table),
                true, 0);
    for (uint64 row = 0; row < SPI_processed; row++) {
        const char* stored = SPI_getvalue(SPI_tuptable->vals[row], SPI_tuptable->tupdesc, 1);

        if (version != NULL && strcmp(stored, name.bare) == 0) {
            ereport(ERROR, errcode(ERRCODE_UNDEFINED_OBJECT),
                    errmsg("model \"%s\" has no version %d", name.written, *version),
                    errhint("Its newest version is %s.",
                            SPI_getvalue(SPI_tuptable->vals[row], SPI_tuptable->tupdesc, 2)));
        }
        names = lappend(names, psprintf("%s%s", prefix, stored));
    }

    const char* hint = name.written[0] == '{' ? "To pass a model itself, cast it to jsonb."
                       : is_citus_worker()    ? "A Citus worker looks in its own store. Pass the "
                                                "model as (SELECT decision_tree.model(...))."
                                              : suggest(name.written, names);

    ereport(ERROR, errcode(ERRCODE_UNDEFINED_OBJECT),
            errmsg("model \"%s\" does not exist", name.written),
            errhint("%s", hint != NULL ? hint : "Store one with decision_tree.train."));
}

static StoredModel copy_model(Datum model, TransactionId inserted_by, MemoryContext context) {
    const char* bytes = DatumGetPointer(model);

    return (StoredModel){
        memcpy(MemoryContextAlloc(context, VARSIZE_ANY(bytes)), bytes, VARSIZE_ANY(bytes)),
        inserted_by};
}

// Triggers are how extensions such as Citus mark a table whose rows lie elsewhere.
static bool holds_its_rows(Relation table) {
    return table->rd_rel->relam == HEAP_TABLE_AM_OID && !table->rd_rel->relhassubclass &&
           table->trigdesc == NULL;
}

static StoredModel scan_key(Relation table, Relation key, ModelName name, const int32* version,
                            MemoryContext context) {
    AttrNumber name_column = get_attnum(name.table_id, "name");
    AttrNumber version_column = get_attnum(name.table_id, "version");
    const FormData_pg_index* shape = key->rd_index;
    StoredModel stored = {0};
    ScanKeyData conditions[2];

    if (shape->indnkeyatts != 2 || shape->indkey.values[0] != name_column ||
        shape->indkey.values[1] != version_column || shape->indcheckxmin) {
        return stored;
    }
    ScanKeyEntryInitialize(&conditions[0], 0, name_column, BTEqualStrategyNumber, InvalidOid,
                           key->rd_indcollation[0], F_TEXTEQ, CStringGetTextDatum(name.bare));
    ScanKeyInit(&conditions[1], version_column, BTEqualStrategyNumber, F_INT4EQ,
                Int32GetDatum(version != NULL ? *version : 0));

    SysScanDesc scan = systable_beginscan_ordered(table, key, GetActiveSnapshot(),
                                                  version != NULL ? 2 : 1, conditions);
    HeapTuple row = systable_getnext_ordered(scan, BackwardScanDirection);
    bool is_null = true;
    Datum model = row == NULL ? 0
                              : heap_getattr(row, get_attnum(name.table_id, "model"),
                                             RelationGetDescr(table), &is_null);

    if (!is_null) {
        stored = copy_model(model, HeapTupleHeaderGetRawXmin(row->t_data), context);
    }
    systable_endscan_ordered(scan);
    return stored;
}

// Planning a query would take longer than the rest of a one-row prediction. Finds nothing in a
// store that has been altered beyond this.
static StoredModel fetch_by_key(ModelName name, const int32* version, MemoryContext context) {
    Relation table = table_open(name.table_id, AccessShareLock);
    StoredModel stored = {0};

    list_free(RelationGetIndexList(table)); // which sets rd_pkindex
    if (!name.has_policies && holds_its_rows(table) && OidIsValid(table->rd_pkindex)) {
        Relation key = index_open(table->rd_pkindex, AccessShareLock);

        stored = scan_key(table, key, name, version, context);
        index_close(key, NoLock);
    }
    table_close(table, NoLock);
    return stored;
}

StoredModel fetch_model(ModelName name, const int32* version, MemoryContext context) {
    StoredModel stored = fetch_by_key(name, version, context);
    bool is_null;

    if (stored.datum != NULL) {
        return stored;
    }

    // A store may be a reference table, of which every worker has a copy.
    int level = NewGUCNestLevel();

    if (is_citus_worker()) {
        set_setting("citus.allow_nested_distributed_execution", "on");
    }
    SPI_connect();
    run(psprintf("SELECT model, xmin FROM %s WHERE %s AND model IS NOT NULL "
                 "ORDER BY version DESC LIMIT 1",
                 name.table, version != NULL ? VERSION_MATCHES : NAME_MATCHES),
        name, INT4OID, Int32GetDatum(version != NULL ? *version : 0), true);
    if (SPI_processed == 0) {
        raise_missing(name, version);
    }
    stored = copy_model(result_at(0, 1, &is_null), DatumGetTransactionId(result_at(0, 2, &is_null)),
                        context);
    SPI_finish();
    AtEOXact_GUC(true, level);
    return stored;
}

// A concurrent insert may take the version first. The next try's snapshot then sees it; under
// REPEATABLE READ, where it would not, the conflict is a serialization failure.
int32 insert_model(ModelName name, Datum model) {
    const int most_tries = 1000;
    const char* sql = psprintf(
        "INSERT INTO %1$s (name, version, model) "
        "SELECT $1, coalesce(pg_catalog.max(version), 0) OPERATOR(pg_catalog.+) 1, $2 FROM %1$s "
        "WHERE " NAME_MATCHES " ON CONFLICT DO NOTHING RETURNING version",
        name.table);
    bool is_null;

    SPI_connect();
    for (int tries = 0; tries < most_tries; tries++) {
        run(sql, name, JSONBOID, model, false);
        if (SPI_processed > 0) {
            int32 version = DatumGetInt32(result_at(0, 1, &is_null));

            SPI_finish();
            return version;
        }
    }
    ereport(ERROR, errcode(ERRCODE_UNIQUE_VIOLATION),
            errmsg("could not store a new version of model \"%s\"", name.written),
            errhint("Check whether a policy on %s hides its versions, or a trigger skips the row.",
                    name.table));
}

int32 delete_models(ModelName name, const int32* version) {
    SPI_connect();
    run(psprintf("DELETE FROM %s WHERE %s", name.table,
                 version != NULL ? VERSION_MATCHES : NAME_MATCHES),
        name, INT4OID, Int32GetDatum(version != NULL ? *version : 0), false);

    int32 deleted = (int32)SPI_processed;

    if (deleted == 0) {
        raise_missing(name, version);
    }
    SPI_finish();
    return deleted;
}

void create_store(const char* schema) {
    const char* name = get_namespace_name(find_schema(schema));

    if (strchr(name, '.') != NULL) {
        ereport(ERROR, errcode(ERRCODE_INVALID_NAME),
                errmsg("schema \"%s\" cannot hold a store, because its name has a dot", name),
                errhint("A model's name has one dot at most. Use another schema."));
    }
    SPI_connect();
    const char* table = quote_qualified_identifier(name, "models");

    // Models are not compressed, which for a large one takes seconds and cannot be cancelled.
    SPI_execute(psprintf("CREATE TABLE %s ("
                         " name pg_catalog.text COLLATE pg_catalog.\"C\","
                         " version pg_catalog.int4,"
                         " model pg_catalog.jsonb NOT NULL,"
                         " trained_at pg_catalog.timestamptz NOT NULL DEFAULT pg_catalog.now(),"
                         " trained_by pg_catalog.text NOT NULL DEFAULT CURRENT_USER,"
                         " PRIMARY KEY (name, version));"
                         " ALTER TABLE %s ALTER model SET STORAGE EXTERNAL",
                         table, table),
                false, 0);
    SPI_finish();
}
