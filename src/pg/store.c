#include "postgres.h"

#include "access/htup_details.h"

#include "access/xact.h"
#include "catalog/dependency.h"
#include "catalog/pg_inherits.h"
#include "catalog/pg_type.h"
#include "commands/extension.h"
#include "executor/spi.h"
#include "miscadmin.h"
#include "utils/acl.h"
#include "utils/builtins.h"
#include "utils/guc.h"
#include "utils/lsyscache.h"
#include "utils/snapmgr.h"
#include "utils/syscache.h"
#include "utils/timestamp.h"

#include "pg/core_call.h"
#include "pg/module.h"
#include "pg/relation_name.h"
#include "pg/store.h"
#include "pg/store_details.h"
#include "pg/store_index.h"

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

// Returns the level for AtEOXact_GUC(). A store may be a reference table, of which every Citus
// worker has a copy.
static int connect_to_store(void) {
    int level = NewGUCNestLevel();

    if (is_citus_worker()) {
        set_setting("citus.allow_nested_distributed_execution", "on");
    }
    SPI_connect();
    return level;
}

void raise_missing(ModelName name, const int32* version) {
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

static StoredModel find_model(ModelName name, const int32* version, MemoryContext context) {
    StoredModel stored = fetch_by_key(name, version, true, context);
    bool is_null;

    if (stored.datum != NULL) {
        return stored;
    }

    int level = connect_to_store();

    run(psprintf("SELECT model, xmin FROM %s WHERE %s AND model IS NOT NULL "
                 "ORDER BY version DESC LIMIT 1",
                 name.table, version != NULL ? VERSION_MATCHES : NAME_MATCHES),
        name, INT4OID, Int32GetDatum(version != NULL ? *version : 0), true);
    if (SPI_processed > 0) {
        stored = copy_model(result_at(0, 1, &is_null),
                            DatumGetTransactionId(result_at(0, 2, &is_null)), context);
    }
    SPI_finish();
    AtEOXact_GUC(true, level);
    return stored;
}

// Truncating or rewriting a table changes its row in pg_class.
static bool changed_since_snapshot(Oid store) {
    bool changed = false;
    ListCell* cell;

    foreach (cell, find_all_inheritors(store, NoLock, NULL)) {
        HeapTuple row = SearchSysCache1(RELOID, ObjectIdGetDatum(lfirst_oid(cell)));

        if (row != NULL) {
            TransactionId writer = HeapTupleHeaderGetXmin(row->t_data);

            changed = changed || (!TransactionIdIsCurrentTransactionId(writer) &&
                                  XidInMVCCSnapshot(writer, GetActiveSnapshot()));
            ReleaseSysCache(row);
        }
    }
    return changed;
}

// A query locks its tables before it takes its snapshot, but a store is locked only on first use.
// A store that was reloaded since the statement's snapshot looks empty under that snapshot.
static StoredModel find_reloaded_model(ModelName name, const int32* version,
                                       MemoryContext context) {
    if (IsolationUsesXactSnapshot()) {
        ereport(ERROR, errcode(ERRCODE_T_R_SERIALIZATION_FAILURE),
                errmsg("model \"%s\" cannot be found, as %s was changed during this transaction",
                       name.written, name.table),
                errhint("Try the transaction again."));
    }
    PushActiveSnapshot(GetTransactionSnapshot());

    StoredModel stored = find_model(name, version, context);

    if (stored.datum == NULL) {
        connect_to_store();
        raise_missing(name, version);
    }
    PopActiveSnapshot();
    return stored;
}

// The planner does not see a store's policies, and so cannot know that they rule out workers.
static void hint_at_parallel_plan(void* name) {
    if (IsInParallelMode() && geterrcode() == ERRCODE_INVALID_TRANSACTION_STATE) {
        errhint("Reading %s is not parallel safe, perhaps because of a policy. Run SET "
                "max_parallel_workers_per_gather = 0, or fetch the model in an earlier statement "
                "and pass it as jsonb.",
                ((const ModelName*)name)->table);
    }
}

StoredModel fetch_model(ModelName name, const int32* version, MemoryContext context) {
    ErrorContextCallback on_error = {error_context_stack, hint_at_parallel_plan, &name};

    error_context_stack = &on_error;

    StoredModel stored = find_model(name, version, context);

    if (stored.datum == NULL && changed_since_snapshot(name.table_id)) {
        stored = find_reloaded_model(name, version, context);
    }
    error_context_stack = on_error.previous;
    if (stored.datum == NULL) {
        connect_to_store();
        raise_missing(name, version);
    }
    return stored;
}

StoredModel fetch_model_before(ModelName name, int32 version) {
    MemoryContext context = CurrentMemoryContext;
    StoredModel stored = {0};
    bool is_null;

    SPI_connect();
    run(psprintf("SELECT model FROM %s WHERE " NAME_MATCHES " AND model IS NOT NULL "
                 "AND version OPERATOR(pg_catalog.<) $2 ORDER BY version DESC LIMIT 1",
                 name.table),
        name, INT4OID, Int32GetDatum(version), false);
    if (SPI_processed > 0) {
        stored = copy_model(result_at(0, 1, &is_null), InvalidTransactionId, context);
    }
    SPI_finish();
    return stored;
}

static void keep_details(Oid table, Version version, const char* source, const char* scores) {
    Details details = NO_DETAILS;

    if (source != NULL) {
        details.source = (NullableDatum){CStringGetTextDatum(source), false};
    }
    if (scores != NULL) {
        details.scores = (NullableDatum){jsonb_from_utf8(scores), false};
    }
    write_details(table, version, details);
}

// A concurrent insert may take the version first. The next try's snapshot then sees it; under
// REPEATABLE READ, where it would not, the conflict is a serialization failure.
int32 insert_model(ModelName name, Datum model, const char* source, const char* scores) {
    const int most_tries = 1000;
    Oid details = details_of(name.table_id);
    const char* sql = psprintf(
        "INSERT INTO %1$s (name, version, model) "
        "SELECT $1, coalesce(pg_catalog.max(version), 0) OPERATOR(pg_catalog.+) 1, $2 FROM %1$s "
        "WHERE " NAME_MATCHES " ON CONFLICT DO NOTHING RETURNING version, %2$s",
        name.table,
        OidIsValid(details) ? "trained_at::pg_catalog.timestamptz" : "pg_catalog.now()");
    bool is_null;

    SPI_connect();
    for (int tries = 0; tries < most_tries; tries++) {
        run(sql, name, JSONBOID, model, false);
        if (SPI_processed > 0) {
            int32 version = DatumGetInt32(result_at(0, 1, &is_null));

            keep_details(
                details,
                (Version){name.bare, version, DatumGetTimestampTz(result_at(0, 2, &is_null))},
                source, scores);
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
    run(psprintf("DELETE FROM %s WHERE %s RETURNING version", name.table,
                 version != NULL ? VERSION_MATCHES : NAME_MATCHES),
        name, INT4OID, Int32GetDatum(version != NULL ? *version : 0), false);

    int32 deleted = (int32)SPI_processed;

    if (deleted == 0) {
        raise_missing(name, version);
    }

    Oid details = details_of(name.table_id);
    bool is_null;

    for (int32 row = 0; row < deleted; row++) {
        delete_details(details, (Version){name.bare, DatumGetInt32(result_at(row, 1, &is_null))});
    }
    SPI_finish();
    return deleted;
}

static bool is_store_of_caller(Oid table) {
    return has_privs_of_role(GetUserId(), owner_of(table)) && is_store(table) &&
           !OidIsValid(getExtensionOfObject(RelationRelationId, table));
}

void create_store(const char* schema) {
    Oid schema_id = find_schema(schema);
    const char* name = get_namespace_name(schema_id);
    Oid store = get_relname_relid("models", schema_id);

    if (strchr(name, '.') != NULL) {
        ereport(ERROR, errcode(ERRCODE_INVALID_NAME),
                errmsg("schema \"%s\" cannot hold a store, because its name has a dot", name),
                errhint("A model's name has one dot at most. Use another schema."));
    }
    if (OidIsValid(store) && is_store_of_caller(store) && create_details(store)) {
        return;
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
    // In the script of 1.0.0, this is left to the upgrade.
    if (!creating_extension || CurrentExtensionObject != get_extension_oid("decision_tree", true)) {
        create_details(get_relname_relid("models", schema_id));
    }
}
