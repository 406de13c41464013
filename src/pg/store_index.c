#include "postgres.h"

#include "access/genam.h"
#include "access/htup_details.h"
#include "access/table.h"
#include "catalog/pg_am.h"
#include "storage/lmgr.h"
#include "utils/builtins.h"
#include "utils/fmgroids.h"
#include "utils/lsyscache.h"
#include "utils/rel.h"
#include "utils/snapmgr.h"

#include "pg/core_call.h"
#include "pg/store_index.h"

StoredModel copy_model(Datum model, TransactionId inserted_by, MemoryContext context) {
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

static bool lock_key(Oid key, bool may_wait) {
    if (may_wait) {
        LockRelationOid(key, AccessShareLock);
    }
    return may_wait || ConditionalLockRelationOid(key, AccessShareLock);
}

StoredModel fetch_by_key(ModelName name, const int32* version, bool may_wait,
                         MemoryContext context) {
    Relation table = table_open(name.table_id, NoLock);
    StoredModel stored = {0};

    list_free(RelationGetIndexList(table)); // which sets rd_pkindex

    Oid key_id = table->rd_pkindex;

    if (!name.has_policies && holds_its_rows(table) && OidIsValid(key_id) &&
        lock_key(key_id, may_wait)) {
        Relation key = index_open(key_id, NoLock);

        stored = scan_key(table, key, name, version, context);
        index_close(key, AccessShareLock);
    }
    table_close(table, NoLock);
    return stored;
}
