#include "postgres.h"

#include "access/relation.h"
#include "access/sysattr.h"
#include "catalog/pg_constraint.h"
#include "miscadmin.h"
#include "nodes/nodeFuncs.h"
#include "parser/parsetree.h"
#include "rewrite/rewriteHandler.h"
#include "utils/fmgroids.h"
#include "utils/rel.h"

#include "pg/identifiers.h"

static bool is_whole_primary_key(Relation table, AttrNumber column) {
    Oid constraint;
    const Bitmapset* key = get_primary_key_attnos(RelationGetRelid(table), true, &constraint);

    return bms_num_members(key) == 1 &&
           bms_is_member(column - FirstLowInvalidHeapAttributeNumber, key);
}

static bool is_numbered(Relation table, AttrNumber column) {
    const FormData_pg_attribute* attribute = TupleDescAttr(RelationGetDescr(table), column - 1);

    if (attribute->attidentity != '\0') {
        return true;
    }
    if (!attribute->atthasdef) {
        return false;
    }

    const Node* value = strip_implicit_coercions(build_column_default(table, column));

    return value != NULL && IsA(value, FuncExpr) && ((const FuncExpr*)value)->funcid == F_NEXTVAL;
}

static bool shows_identifier(Relation view, AttrNumber column) {
    const TargetEntry* shown = get_tle_by_resno(get_view_query(view)->targetList, column);

    return shown != NULL && is_identifier(shown->resorigtbl, shown->resorigcol);
}

bool is_identifier(Oid relation, AttrNumber column) {
    if (!OidIsValid(relation) || column <= 0) {
        return false;
    }
    check_stack_depth();

    Relation origin = relation_open(relation, AccessShareLock);
    bool result = origin->rd_rel->relkind == RELKIND_VIEW
                      ? shows_identifier(origin, column)
                      : is_numbered(origin, column) || is_whole_primary_key(origin, column);

    relation_close(origin, NoLock);
    return result;
}
