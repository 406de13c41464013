// evaluate, confusion_matrix, importance, cross_validate and tune.
#include "postgres.h"

#include "pg/job.h"
#include "pg/model_argument.h"

static Datum judgement(FunctionCallInfo fcinfo, CreateJob create) {
    dt_job** job = OWNER_OF(dt_job);

    judge_model(fcinfo, create, job);
    return return_job(fcinfo, job);
}

PG_FUNCTION_INFO_V1(decision_tree_evaluate);
Datum decision_tree_evaluate(PG_FUNCTION_ARGS) {
    return judgement(fcinfo, dt_evaluation_create);
}

PG_FUNCTION_INFO_V1(decision_tree_confusion_matrix);
Datum decision_tree_confusion_matrix(PG_FUNCTION_ARGS) {
    return judgement(fcinfo, dt_confusion_create);
}

PG_FUNCTION_INFO_V1(decision_tree_permutation_importance);
Datum decision_tree_permutation_importance(PG_FUNCTION_ARGS) {
    return judgement(fcinfo, dt_permutation_create);
}

PG_FUNCTION_INFO_V1(decision_tree_gain_importance);
Datum decision_tree_gain_importance(PG_FUNCTION_ARGS) {
    dt_result_set** rows = OWNER_OF(dt_result_set);

    check(dt_model_importance(whole_model_argument(fcinfo), rows));
    return return_rows(fcinfo, *rows);
}

// The arguments are fit's, with features at `features_at`, and then folds.
static Datum validation(FunctionCallInfo fcinfo, int features_at, const char* grid,
                        const char* metric, CreateJob create) {
    dt_job** job = OWNER_OF(dt_job);
    dt_request request = training_request(fcinfo, features_at + 3);

    request.folds = DatumGetInt32(required_argument(fcinfo, features_at + 5, "folds"));
    request.grid = grid;
    request.metric = metric;
    run_job(fcinfo, 0, features_at, request, create, job);
    return return_job(fcinfo, job);
}

PG_FUNCTION_INFO_V1(decision_tree_cross_validate);
Datum decision_tree_cross_validate(PG_FUNCTION_ARGS) {
    return validation(fcinfo, 2, NULL, NULL, dt_cross_validation_create);
}

PG_FUNCTION_INFO_V1(decision_tree_tune);
Datum decision_tree_tune(PG_FUNCTION_ARGS) {
    return validation(fcinfo, 3, jsonb_to_utf8(required_argument(fcinfo, 2, "grid")),
                      PG_ARGISNULL(9) ? NULL : text_to_utf8(PG_GETARG_DATUM(9)), dt_tuning_create);
}
