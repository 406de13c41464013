#include "postgres.h"

#include "access/htup_details.h"
#include "access/table.h"
#include "catalog/objectaddress.h"
#include "catalog/pg_extension.h"
#include "commands/extension.h"
#include "utils/builtins.h"
#include "utils/rel.h"

#include "pg/version.h"

const char* extension_version(void) {
    Relation catalog = table_open(ExtensionRelationId, AccessShareLock);
    HeapTuple row = get_catalog_object_by_oid(catalog, Anum_pg_extension_oid,
                                              get_extension_oid("decision_tree", false));
    bool is_null;
    const char* version = TextDatumGetCString(
        heap_getattr(row, Anum_pg_extension_extversion, RelationGetDescr(catalog), &is_null));

    table_close(catalog, AccessShareLock);
    return version;
}

void check_same_version(const char* on_shard, const char* of_training) {
    if (strcmp(on_shard, of_training) != 0) {
        ereport(
            ERROR, errcode(ERRCODE_FEATURE_NOT_SUPPORTED),
            errmsg("a shard has version %s of decision_tree, but the training runs in version %s",
                   on_shard, of_training),
            errhint("Install one version on every server, and run ALTER EXTENSION decision_tree "
                    "UPDATE."));
    }
}
