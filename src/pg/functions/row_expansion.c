// The planner support function of the predictions. It turns predict(m, t) into
// predict_columns(m, '{a,b}', t.a, t.b), which builds no row and fetches no unused TOASTed value.
#include "postgres.h"

#include "access/htup_details.h"
#include "access/table.h"
#include "catalog/pg_collation.h"
#include "catalog/pg_index.h"
#include "catalog/pg_proc.h"
#include "catalog/pg_type.h"
#include "funcapi.h"
#include "nodes/makefuncs.h"
#include "nodes/nodeFuncs.h"
#include "nodes/pathnodes.h"
#include "nodes/supportnodes.h"
#include "optimizer/optimizer.h"
#include "parser/parsetree.h"
#include "utils/array.h"
#include "utils/builtins.h"
#include "utils/lsyscache.h"
#include "utils/rel.h"
#include "utils/syscache.h"

#include "pg/core_call.h"
#include "pg/model_cache.h"

// An outer join makes a whole row NULL, which differs from a row of NULLs.
static bool is_never_null(const Node* join_tree, int relation) {
    if (IsA(join_tree, RangeTblRef)) {
        return ((const RangeTblRef*)join_tree)->rtindex == relation;
    }
    if (IsA(join_tree, JoinExpr)) {
        const JoinExpr* join = (const JoinExpr*)join_tree;
        bool keeps_left = join->jointype != JOIN_RIGHT && join->jointype != JOIN_FULL;
        bool keeps_right = join->jointype == JOIN_INNER || join->jointype == JOIN_RIGHT ||
                           join->jointype == JOIN_SEMI;

        return (keeps_left && is_never_null(join->larg, relation)) ||
               (keeps_right && is_never_null(join->rarg, relation));
    }

    ListCell* cell;

    foreach (cell, ((const FromExpr*)join_tree)->fromlist) {
        if (is_never_null(lfirst(cell), relation)) {
            return true;
        }
    }
    return false;
}

// Indexes and partition keys, of a table's children too, keep their expressions as they were
// written, and a query must match them.
static bool may_store_expressions(Oid table) {
    Relation opened = table_open(table, NoLock);
    bool found = opened->rd_rel->relhassubclass;
    ListCell* cell;

    foreach (cell, RelationGetIndexList(opened)) {
        HeapTuple index = SearchSysCache1(INDEXRELID, ObjectIdGetDatum(lfirst_oid(cell)));

        if (index != NULL) {
            found = found || !heap_attisnull(index, Anum_pg_index_indexprs, NULL) ||
                    !heap_attisnull(index, Anum_pg_index_indpred, NULL);
            ReleaseSysCache(index);
        }
    }
    table_close(opened, NoLock);
    return found;
}

static bool is_table_row(const Query* query, const Var* row) {
    if (row->varattno != InvalidAttrNumber || row->varlevelsup > 0 || query->jointree == NULL ||
        !is_never_null((const Node*)query->jointree, row->varno)) {
        return false;
    }
#if PG_VERSION_NUM >= 160000
    if (!bms_is_empty(row->varnullingrels)) {
        return false;
    }
#endif
#if PG_VERSION_NUM >= 180000
    if (row->varreturningtype != VAR_RETURNING_DEFAULT) {
        return false;
    }
#endif

    const RangeTblEntry* source = rt_fetch(row->varno, query->rtable);

    return source->rtekind == RTE_RELATION && source->relid == get_typ_typrelid(row->vartype);
}

static bool mentions_row(Node* node, void* context) {
    const Var* row = context;

    if (node != NULL && IsA(node, Var)) {
        const Var* found = (const Var*)node;

        return found->varattno == InvalidAttrNumber && found->varlevelsup == 0 &&
               found->varno == row->varno && found->vartype == row->vartype;
    }
    return expression_tree_walker(node, mentions_row, context);
}

static bool is_in_exists(Node* node, void* row) {
    if (node != NULL && IsA(node, SubLink) && ((SubLink*)node)->subLinkType == EXISTS_SUBLINK &&
        mentions_row(castNode(Query, ((SubLink*)node)->subselect)->jointree->quals, row)) {
        return true;
    }
    return expression_tree_walker(node, is_in_exists, row);
}

// To hash an EXISTS, the planner simplifies its WHERE under the root of the query around it, whose
// tables and joins say nothing about the rows inside. A call does not show where it comes from.
static bool may_be_of_another_query(PlannerInfo* root, Var* row) {
    return root->parse->hasSubLinks && (query_tree_walker(root->parse, is_in_exists, row, 0) ||
                                        is_in_exists((Node*)root->append_rel_list, row));
}

static bool could_be_indexed(Node* model) {
    return exprType(model) == JSONBOID && !IsA(model, Param) && !IsA(model, SubLink) &&
           !contain_mutable_functions(model);
}

static bool can_expand(PlannerInfo* root, const FuncExpr* call) {
    const Query* query = root->parse;
    Node* row = lsecond(call->args);
    bool may_match = could_be_indexed(linitial(call->args));
    ListCell* cell;

    // Both make rows NULL where the join tree does not show it.
    if (query->groupingSets != NIL || query->commandType == CMD_MERGE) {
        return false;
    }
    foreach (cell, query->rtable) {
        const RangeTblEntry* entry = lfirst(cell);

        // The planner keeps several copies of what is LATERAL, and would not expand them all.
        if (entry->lateral ||
            (may_match && entry->rtekind == RTE_RELATION && may_store_expressions(entry->relid))) {
            return false;
        }
    }
    if (IsA(row, RowExpr)) {
        return !contain_volatile_functions(row) && !expression_returns_set(row);
    }
    return IsA(row, Var) && is_table_row(query, (Var*)row) &&
           !may_be_of_another_query(root, (Var*)row);
}

static Node* column_of(Node* row, TupleDesc columns, int position) {
    if (IsA(row, RowExpr)) {
        return list_nth(((RowExpr*)row)->args, position);
    }

    const FormData_pg_attribute* column = TupleDescAttr(columns, position);

    return (Node*)makeVar(((Var*)row)->varno, (AttrNumber)(position + 1), column->atttypid,
                          column->atttypmod, column->attcollation, 0);
}

// NULL unless it is a constant. A plan does not notice a retraining, so a name will not do.
static const CompiledModel* constant_model(const Node* argument) {
    const Const* model = (const Const*)argument;

    if (!IsA(argument, Const) || model->consttype != JSONBOID || model->constisnull) {
        return NULL;
    }
    return compiled_model(
        (StoredModel){(struct varlena*)DatumGetPointer(model->constvalue), InvalidTransactionId});
}

static bool may_test(const CompiledModel* model, const char* column) {
    for (size_t i = 0; model != NULL && i < model->info->input_count; i++) {
        if (strcmp(model->input_names[i], column) == 0) {
            return true;
        }
    }
    return model == NULL;
}

static bool may_execute(Oid function) {
    return DatumGetBool(DirectFunctionCall2(has_function_privilege_id, ObjectIdGetDatum(function),
                                            CStringGetTextDatum("EXECUTE")));
}

static Oid twin_of(const FuncExpr* call) {
    bool has_class = list_length(call->args) == 3;
    Oid types[] = {exprType(linitial(call->args)) == JSONBOID ? JSONBOID : TEXTOID, TEXTARRAYOID,
                   ANYOID, ANYOID};
    const char* name =
        psprintf("%s_columns", has_class ? "class_proba" : get_func_name(call->funcid));

    return GetSysCacheOid3(PROCNAMEARGSNSP, Anum_pg_proc_oid, CStringGetDatum(name),
                           PointerGetDatum(buildoidvector(types, has_class ? 4 : 3)),
                           ObjectIdGetDatum(get_func_namespace(call->funcid)));
}

static FuncExpr* expand(PlannerInfo* root, const FuncExpr* call) {
    Node* row = lsecond(call->args);
    TupleDesc columns = get_expr_result_tupdesc(row, true);
    Oid twin = twin_of(call);

    if (columns == NULL ||
        (IsA(row, RowExpr) && list_length(((RowExpr*)row)->args) != columns->natts) ||
        !OidIsValid(twin) || !may_execute(call->funcid) || !may_execute(twin)) {
        return NULL;
    }

    const CompiledModel* model = constant_model(linitial(call->args));
    List* arguments = list_copy(call->args);
    Datum* names = palloc(sizeof(Datum) * columns->natts);
    int count = 0;

    for (int i = 0; i < columns->natts; i++) {
        const FormData_pg_attribute* column = TupleDescAttr(columns, i);

        if (!column->attisdropped && may_test(model, NameStr(column->attname))) {
            names[count++] = CStringGetTextDatum(NameStr(column->attname));
            arguments = lappend(arguments, column_of(row, columns, i));
        }
    }
    if (count == 0 || list_length(arguments) > FUNC_MAX_ARGS) {
        return NULL;
    }
    lsecond(arguments) =
        makeConst(TEXTARRAYOID, -1, DEFAULT_COLLATION_OID, -1,
                  PointerGetDatum(construct_array(names, count, TEXTOID, -1, false, TYPALIGN_INT)),
                  false, false);

    // The plan holds the names now, so renaming one must end it. The list must outlast the
    // short-lived memory in which the genetic optimizer asks for estimates.
    if (exprType(row) != RECORDOID) {
        MemoryContext outer = MemoryContextSwitchTo(root->planner_cxt);

        root->glob->relationOids =
            lappend_oid(root->glob->relationOids, get_typ_typrelid(exprType(row)));
        MemoryContextSwitchTo(outer);
    }
    return makeFuncExpr(twin, call->funcresulttype, arguments, call->funccollid, call->inputcollid,
                        COERCE_EXPLICIT_CALL);
}

PG_FUNCTION_INFO_V1(decision_tree_expand_row);
Datum decision_tree_expand_row(PG_FUNCTION_ARGS) {
    const SupportRequestSimplify* request = (SupportRequestSimplify*)PG_GETARG_POINTER(0);

    if (!IsA(request, SupportRequestSimplify) || request->root == NULL ||
        request->root->parse == NULL || request->root->glob == NULL ||
        request->root->planner_cxt == NULL || !can_expand(request->root, request->fcall)) {
        PG_RETURN_POINTER(NULL);
    }
    PG_RETURN_POINTER(expand(request->root, request->fcall));
}
