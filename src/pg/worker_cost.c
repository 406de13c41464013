#include "postgres.h"

#include "access/detoast.h"
#include "access/transam.h"
#include "catalog/pg_proc.h"
#include "catalog/pg_type.h"
#include "nodes/nodeFuncs.h"
#include "optimizer/optimizer.h"
#include "optimizer/paths.h"
#include "utils/builtins.h"
#include "utils/snapmgr.h"
#include "utils/syscache.h"

#include "pg/store.h"
#include "pg/worker_cost.h"

// These are in units of cpu_operator_cost. The second is the time that workers save on a row with a
// large ensemble, which the function's own cost leaves out.
#define COST_OF_MODEL_BYTE 0.35
#define GAIN_FOR_ROW 1000

static set_rel_pathlist_hook_type previous_hook;

static bool starts_with(const char* text, const char* prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

static bool applies_model(Oid function) {
    HeapTuple row = function < FirstNormalObjectId
                        ? NULL
                        : SearchSysCache1(PROCOID, ObjectIdGetDatum(function));
    bool is_null;

    if (row == NULL) {
        return false;
    }

    const char* symbol =
        TextDatumGetCString(SysCacheGetAttr(PROCOID, row, Anum_pg_proc_prosrc, &is_null));

    ReleaseSysCache(row);
    return starts_with(symbol, "decision_tree_predict") ||
           starts_with(symbol, "decision_tree_class_proba") ||
           starts_with(symbol, "decision_tree_explain") ||
           starts_with(symbol, "decision_tree_contributions");
}

// It is 0 for a model that is not known yet.
static Size size_of_model(const Node* argument) {
    const Const* model = (const Const*)argument;

    if (!IsA(argument, Const) || model->constisnull) {
        return 0;
    }
    if (model->consttype == JSONBOID) {
        return toast_raw_datum_size(model->constvalue);
    }
    return model->consttype == TEXTOID && ActiveSnapshotSet()
               ? peek_at_model_size(TextDatumGetCString(model->constvalue))
               : 0;
}

// Calls often share a model, so only the largest counts.
static bool find_largest_model(Node* node, void* context) {
    const FuncExpr* call = (const FuncExpr*)node;
    Size* largest = context;

    if (node != NULL && IsA(node, FuncExpr) && call->args != NIL && applies_model(call->funcid)) {
        Size size = size_of_model(linitial(call->args));

        *largest = Max(*largest, size);
    }
    return expression_tree_walker(node, find_largest_model, context);
}

static Size largest_model_in(Node* node) {
    Size largest = 0;

    find_largest_model(node, &largest);
    return largest;
}

// A condition that applies a model is the dearest, so it sees only the rows that pass the others.
static double rows_to_filter(PlannerInfo* root, const RelOptInfo* input) {
    List* others = NIL;
    ListCell* cell;

    foreach (cell, input->baserestrictinfo) {
        RestrictInfo* condition = lfirst(cell);

        if (largest_model_in((Node*)condition->clause) == 0) {
            others = lappend(others, condition);
        }
    }
    return input->tuples * clauselist_selectivity(root, others, 0, JOIN_INNER, NULL);
}

// A join is taken to give as many rows as its largest input.
static double rows_to_predict(PlannerInfo* root, bool is_in_filter) {
    double rows = 0;

    for (int i = 1; i < root->simple_rel_array_size; i++) {
        const RelOptInfo* input = root->simple_rel_array[i];

        if (input != NULL && input->reloptkind == RELOPT_BASEREL) {
            double own = is_in_filter ? rows_to_filter(root, input) : input->rows;

            rows = Max(rows, own);
        }
    }
    return rows;
}

static Cost cost_of_workers(PlannerInfo* root) {
    Size in_filters = largest_model_in((Node*)root->parse->jointree);
    Size in_results = largest_model_in((Node*)root->processed_tlist);
    double rows = (in_filters > 0 ? rows_to_predict(root, true) : 0) +
                  (in_results > 0 ? rows_to_predict(root, false) : 0);
    double cost = COST_OF_MODEL_BYTE * (double)Max(in_filters, in_results) - GAIN_FOR_ROW * rows;

    return cpu_operator_cost * Max(0, cost);
}

static void charge_partial_paths(PlannerInfo* root, RelOptInfo* relation, Index position,
                                 RangeTblEntry* entry) {
    if (previous_hook != NULL) {
        previous_hook(root, relation, position, entry);
    }
    if (relation->partial_pathlist == NIL || relation->reloptkind != RELOPT_BASEREL) {
        return;
    }

    Cost cost = cost_of_workers(root);
    ListCell* cell;

    foreach (cell, relation->partial_pathlist) {
        Path* path = lfirst(cell);

        path->startup_cost += cost;
        path->total_cost += cost;
    }
}

// A call of this loads the library, so the hook is there for a connection's first plan too.
PG_FUNCTION_INFO_V1(decision_tree_prepare_planner);
Datum decision_tree_prepare_planner(PG_FUNCTION_ARGS) {
    PG_RETURN_POINTER(NULL);
}

void watch_parallel_plans(void) {
    previous_hook = set_rel_pathlist_hook;
    set_rel_pathlist_hook = charge_partial_paths;
}
