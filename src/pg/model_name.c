// Finds the store that a model's name refers to, and checks the caller's privileges on it.
#include "postgres.h"

#include "access/detoast.h"
#include "catalog/namespace.h"
#include "catalog/pg_class.h"
#include "catalog/pg_namespace.h"
#include "catalog/pg_type.h"
#include "mb/pg_wchar.h"
#include "miscadmin.h"
#include "nodes/makefuncs.h"
#include "storage/lmgr.h"
#include "utils/acl.h"
#include "utils/builtins.h"
#include "utils/inval.h"
#include "utils/lsyscache.h"
#include "utils/rls.h"
#include "utils/syscache.h"

#include "pg/relation_name.h"
#include "pg/store.h"
#include "pg/store_index.h"

#define DEFAULT_STORE "decision_tree"

// The last one found is kept until the catalog changes, as finding it slows a one-row prediction.
// What a name resolved to is cached, but privileges are checked anew.
typedef struct Store {
    char written[NAMEDATALEN];
    char schema[NAMEDATALEN];
    char table[2 * NAMEDATALEN + sizeof "\"\".models"];
    Oid schema_id;
    Oid table_id;
    uint64 found_in;
} Store;

static Store last_store;
static uint64 catalog_version = 1;

static void on_table_change(Datum argument, Oid table) {
    catalog_version++;
}

static void on_schema_change(Datum argument, int cache, uint32 hash) {
    catalog_version++;
}

void watch_stores(void) {
    CacheRegisterRelcacheCallback(on_table_change, 0);
    CacheRegisterSyscacheCallback(NAMESPACEOID, on_schema_change, 0);
}

static bool has_column(Oid table, const char* name, Oid type) {
    AttrNumber column = get_attnum(table, name);

    return column != InvalidAttrNumber && get_atttype(table, column) == type;
}

bool is_store(Oid table) {
    return OidIsValid(table) && get_rel_relkind(table) == RELKIND_RELATION &&
           has_column(table, "name", TEXTOID) && has_column(table, "version", INT4OID) &&
           has_column(table, "model", JSONBOID);
}

// The lock comes first, so that what is checked afterwards stays true.
static Oid lock_models_in(char* schema) {
    return RangeVarGetRelid(makeRangeVar(schema, "models", -1), AccessShareLock, true);
}

static bool may_use(Oid schema) {
#if PG_VERSION_NUM >= 160000
    return object_aclcheck(NamespaceRelationId, schema, GetUserId(), ACL_USAGE) == ACLCHECK_OK;
#else
    return pg_namespace_aclcheck(schema, GetUserId(), ACL_USAGE) == ACLCHECK_OK;
#endif
}

static void check_usage(Oid schema, const char* schema_name) {
    if (!may_use(schema)) {
        ereport(ERROR, errcode(ERRCODE_INSUFFICIENT_PRIVILEGE),
                errmsg("permission denied for schema \"%s\"", schema_name),
                errhint("Its owner can run: GRANT USAGE ON SCHEMA %s TO %s;",
                        quote_identifier(schema_name),
                        quote_identifier(GetUserNameFromId(GetUserId(), false))));
    }
}

static void check_privileges(Oid table, const char* table_name, AclMode wanted) {
    if (pg_class_aclmask(table, GetUserId(), wanted, ACLMASK_ALL) != wanted) {
        ereport(ERROR, errcode(ERRCODE_INSUFFICIENT_PRIVILEGE),
                errmsg("permission denied for the models in %s", table_name),
                errhint("Its owner, or the database's, can run: GRANT SELECT%s%s%s ON %s TO %s;",
                        wanted & ACL_INSERT ? ", INSERT" : "",
                        wanted & ACL_UPDATE ? ", UPDATE" : "",
                        wanted & ACL_DELETE ? ", DELETE" : "", table_name,
                        quote_identifier(GetUserNameFromId(GetUserId(), false))));
    }
}

void check_model_name(const char* name) {
    const char* dot = strchr(name, '.');
    const char* bare = dot != NULL ? dot + 1 : name;

    if (dot == name || bare - name > NAMEDATALEN || bare[0] == '\0' || strchr(bare, '.') != NULL ||
        strlen(bare) > LONGEST_MODEL_NAME) {
        ereport(
            ERROR, errcode(ERRCODE_INVALID_NAME),
            errmsg("invalid model name \"%.*s\"", pg_mbcliplen(name, (int)strlen(name), 100), name),
            name[0] == '{' ? errhint("To pass a model itself, cast it to jsonb.")
                           : errhint("A name has 1 to %d bytes and no dot, after an optional "
                                     "\"schema.\" for a store.",
                                     LONGEST_MODEL_NAME));
    }
}

static Store find_store(const char* written) {
    Store store = {.found_in = catalog_version};

    store.schema_id = find_schema(written);

    char* schema = get_namespace_name(store.schema_id);

    check_usage(store.schema_id, schema);

    Oid table = lock_models_in(schema);

    if (!is_store(table)) {
        ereport(ERROR, errcode(ERRCODE_UNDEFINED_TABLE),
                errmsg("schema \"%s\" has no store of models", schema),
                errhint("Run SELECT decision_tree.create_store(%s);", quote_literal_cstr(schema)));
    }
    store.table_id = table;
    strlcpy(store.written, written, sizeof store.written);
    strlcpy(store.schema, schema, sizeof store.schema);
    strlcpy(store.table, quote_qualified_identifier(schema, "models"), sizeof store.table);
    return store;
}

static bool lock_last_store(const char* written) {
    if (last_store.found_in != catalog_version || strcmp(last_store.written, written) != 0) {
        return false;
    }
    check_usage(last_store.schema_id, last_store.schema);
    LockRelationOid(last_store.table_id, AccessShareLock); // which brings news of any change
    return last_store.found_in == catalog_version;
}

ModelName resolve_store(const char* schema, AclMode privileges) {
    schema = schema != NULL ? schema : DEFAULT_STORE;
    if (!lock_last_store(schema)) {
        last_store = find_store(schema);
    }
    check_privileges(last_store.table_id, last_store.table, privileges);
    return (ModelName){NULL, NULL, pstrdup(last_store.table), last_store.table_id,
                       check_enable_rls(last_store.table_id, InvalidOid, true) == RLS_ENABLED};
}

ModelName resolve_model_name(const char* name, AclMode privileges) {
    check_model_name(name);

    const char* dot = strchr(name, '.');
    ModelName place = resolve_store(dot != NULL ? pnstrdup(name, dot - name) : NULL, privileges);

    place.written = name;
    place.bare = dot != NULL ? dot + 1 : name;
    return place;
}

// A plan may never run its prediction, so this does not wait for the store's lock, or keep it.
Size peek_at_model_size(const char* name) {
    const char* dot = strchr(name, '.');
    Oid schema = schema_named(dot != NULL ? pnstrdup(name, dot - name) : DEFAULT_STORE);
    Oid table =
        OidIsValid(schema) && may_use(schema) ? get_relname_relid("models", schema) : InvalidOid;
    const struct varlena* stored = NULL;

    if (!OidIsValid(table) || !ConditionalLockRelationOid(table, AccessShareLock)) {
        return 0;
    }
    if (is_store(table) && pg_class_aclcheck(table, GetUserId(), ACL_SELECT) == ACLCHECK_OK) {
        ModelName place = {.bare = dot != NULL ? dot + 1 : name,
                           .table_id = table,
                           .has_policies =
                               check_enable_rls(table, InvalidOid, true) == RLS_ENABLED};

        stored = fetch_by_key(place, NULL, false, CurrentMemoryContext).datum;
    }
    UnlockRelationOid(table, AccessShareLock);
    return stored != NULL ? toast_raw_datum_size(PointerGetDatum(stored)) : 0;
}
