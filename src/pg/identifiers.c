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

bool is_identifier(const TargetEntry* column) {
    if (column == NULL || !OidIsValid(column->resorigtbl) || column->resorigcol <= 0) {
        return false;
    }
    check_stack_depth();

    Relation origin = relation_open(column->resorigtbl, AccessShareLock);
    bool result = origin->rd_rel->relkind == RELKIND_VIEW
                      ? is_identifier(get_tle_by_resno(get_view_query(origin)->targetList,
                                                       column->resorigcol))
                      : is_numbered(origin, column->resorigcol) ||
                            is_whole_primary_key(origin, column->resorigcol);

    relation_close(origin, NoLock);
    return result;
}
