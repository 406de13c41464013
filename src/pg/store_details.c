#include "postgres.h"

#include "access/genam.h"
#include "access/heapam.h"
#include "access/xact.h"
#include "catalog/dependency.h"
#include "catalog/indexing.h"
#include "catalog/pg_am.h"
#include "catalog/pg_type.h"
#include "common/hashfn.h"
#include "executor/spi.h"
#include "miscadmin.h"
#include "storage/lmgr.h"
#include "utils/acl.h"
#include "utils/builtins.h"
#include "utils/fmgroids.h"
#include "utils/lsyscache.h"
#include "utils/rel.h"
#include "utils/snapmgr.h"
#include "utils/timestamp.h"

#include "pg/store_details.h"

#define TABLE_NAME "model_details"

enum { NAME, VERSION, TRAINED_AT, SOURCE, SCORES, NOTE, COLUMNS };

Oid owner_of(Oid table) {
    Relation relation = relation_open(table, AccessShareLock);
    Oid owner = relation->rd_rel->relowner;

    relation_close(relation, NoLock);
    return owner;
}

// The upgrade script makes the default store's in the same way.
bool create_details(Oid store) {
    Oid schema = get_rel_namespace(store);

    if (OidIsValid(get_relname_relid(TABLE_NAME, schema))) {
        return false;
    }
    const char* table = quote_qualified_identifier(get_namespace_name(schema), TABLE_NAME);

    SPI_connect();
    SPI_execute(psprintf("CREATE TABLE %s ("
                         " name pg_catalog.text COLLATE pg_catalog.\"C\","
                         " version pg_catalog.int4,"
                         " trained_at pg_catalog.timestamptz NOT NULL,"
                         " source pg_catalog.text, scores pg_catalog.jsonb, note pg_catalog.text,"
                         " PRIMARY KEY (name, version)); ALTER TABLE %s OWNER TO %s",
                         table, table, quote_identifier(GetUserNameFromId(owner_of(store), false))),
                false, 0);
    SPI_finish();

    // Dropping the store then drops them too.
    recordDependencyOn(
        &(ObjectAddress){RelationRelationId, get_relname_relid(TABLE_NAME, schema), 0},
        &(ObjectAddress){RelationRelationId, store, 0}, DEPENDENCY_AUTO);
    return true;
}

static bool has_its_columns(Relation table) {
    const Oid types[COLUMNS] = {TEXTOID, INT4OID, TIMESTAMPTZOID, TEXTOID, JSONBOID, TEXTOID};
    TupleDesc columns = RelationGetDescr(table);
    bool has_all = columns->natts == COLUMNS;

    for (int i = 0; has_all && i < COLUMNS; i++) {
        has_all = TupleDescAttr(columns, i)->atttypid == types[i];
    }
    return has_all;
}

// Direct writing keeps up only indexes of columns.
static bool has_plain_indexes(Relation table) {
    bool is_plain = true;
    ListCell* cell;

    foreach (cell, RelationGetIndexList(table)) {
        Relation index = index_open(lfirst_oid(cell), AccessShareLock);

        is_plain = is_plain && index->rd_index->indimmediate && !index->rd_index->indisexclusion &&
                   RelationGetIndexExpressions(index) == NIL &&
                   RelationGetIndexPredicate(index) == NIL;
        index_close(index, NoLock);
    }
    return is_plain;
}

// A table that another role put in the schema must not be given the sources.
Oid details_of(Oid store) {
    Oid id = get_relname_relid(TABLE_NAME, get_rel_namespace(store));
    Relation table = OidIsValid(id) ? try_relation_open(id, AccessShareLock) : NULL;

    if (table == NULL) {
        return InvalidOid;
    }

    bool is_usable = table->rd_rel->relkind == RELKIND_RELATION &&
                     table->rd_rel->relam == HEAP_TABLE_AM_OID &&
                     has_privs_of_role(table->rd_rel->relowner, owner_of(store)) &&
                     has_its_columns(table) && has_plain_indexes(table);

    relation_close(table, NoLock);
    if (!is_usable) {
        ereport(
            WARNING, errcode(ERRCODE_WARNING),
            errmsg("the table " TABLE_NAME " in schema \"%s\" is not used for sources and notes",
                   get_namespace_name(get_rel_namespace(store))),
            errhint("It must have the owner of the table models, as after ALTER TABLE " TABLE_NAME
                    " OWNER TO %s, and keep the columns and indexes that create_store gave it.",
                    quote_identifier(GetUserNameFromId(owner_of(store), false))));
    }
    return is_usable ? id : InvalidOid;
}

static HeapTuple find_row(Relation table, Version version, Snapshot snapshot) {
    ScanKeyData keys[2];

    ScanKeyInit(&keys[0], NAME + 1, BTEqualStrategyNumber, F_TEXTEQ,
                CStringGetTextDatum(version.name));
    ScanKeyInit(&keys[1], VERSION + 1, BTEqualStrategyNumber, F_INT4EQ,
                Int32GetDatum(version.number));
    RelationGetIndexList(table); // which finds the primary key

    SysScanDesc scan = systable_beginscan(table, table->rd_pkindex, OidIsValid(table->rd_pkindex),
                                          snapshot, lengthof(keys), keys);
    HeapTuple row = heap_copytuple(systable_getnext(scan));

    systable_endscan(scan);
    return row;
}

Details read_details(Oid table, Version version, Snapshot snapshot) {
    if (!OidIsValid(table)) {
        return NO_DETAILS;
    }

    Relation relation = table_open(table, AccessShareLock);
    HeapTuple row = find_row(relation, version, snapshot);
    Datum values[COLUMNS];
    bool nulls[COLUMNS];

    if (row != NULL) {
        heap_deform_tuple(row, RelationGetDescr(relation), values, nulls);
    }
    table_close(relation, NoLock);
    if (row == NULL || nulls[TRAINED_AT] ||
        DatumGetTimestampTz(values[TRAINED_AT]) != version.trained_at) {
        return NO_DETAILS;
    }
    return (Details){{values[SOURCE], nulls[SOURCE]},
                     {values[SCORES], nulls[SCORES]},
                     {values[NOTE], nulls[NOTE]}};
}

void write_details(Oid table, Version version, Details details) {
    if (!OidIsValid(table)) {
        return;
    }

    Relation relation = table_open(table, RowExclusiveLock);
    HeapTuple old = find_row(relation, version, SnapshotSelf);
    HeapTuple row =
        heap_form_tuple(RelationGetDescr(relation),
                        (Datum[]){CStringGetTextDatum(version.name), Int32GetDatum(version.number),
                                  TimestampTzGetDatum(version.trained_at), details.source.value,
                                  details.scores.value, details.note.value},
                        (bool[]){false, false, false, details.source.isnull, details.scores.isnull,
                                 details.note.isnull});

    if (old != NULL) {
        CatalogTupleUpdate(relation, &old->t_self, row);
    } else {
        CatalogTupleInsert(relation, row);
    }
    table_close(relation, NoLock);
    CommandCounterIncrement();
}

// The versions share a few locks, so that a transaction may change any number of them.
static void lock_in_mode(Oid table, Version version, LOCKMODE mode) {
    const uint32 locks = 256;
    uint32 hash = hash_bytes((const unsigned char*)version.name, (int)strlen(version.name));

    LockDatabaseObject(RelationRelationId, table, (hash + (uint32)version.number) % locks, mode);
}

void lock_details(Oid table, Version version) {
    lock_in_mode(table, version, ExclusiveLock);
}

// Only one transaction can delete a version, so those that delete need not wait for each other.
void delete_details(Oid table, Version version) {
    if (!OidIsValid(table)) {
        return;
    }

    lock_in_mode(table, version, RowExclusiveLock);

    Relation relation = table_open(table, RowExclusiveLock);
    HeapTuple row = find_row(relation, version, SnapshotSelf);

    if (row != NULL) {
        CatalogTupleDelete(relation, &row->t_self);
    }
    table_close(relation, NoLock);
    CommandCounterIncrement();
}
