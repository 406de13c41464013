// The functions that judge a model on a source, and cross_validate and tune.
#include "postgres.h"

#include "catalog/pg_type.h"
#include "utils/builtins.h"
#include "utils/lsyscache.h"

#include "pg/catalog.h"
#include "pg/datum_text.h"
#include "pg/job.h"
#include "pg/model_argument.h"

static Datum judgement(FunctionCallInfo fcinfo, dt_request request, CreateJob create) {
    dt_job** job = OWNER_OF(dt_job);

    judge_model(fcinfo, 1, request, create, job);
    return return_job(fcinfo, job);
}

PG_FUNCTION_INFO_V1(decision_tree_evaluate);
Datum decision_tree_evaluate(PG_FUNCTION_ARGS) {
    const char* options = PG_NARGS() > 2 ? jsonb_to_utf8(PG_GETARG_DATUM(2)) : NULL;

    return judgement(fcinfo, (dt_request){.options = options}, dt_evaluation_create);
}

PG_FUNCTION_INFO_V1(decision_tree_confusion_matrix);
Datum decision_tree_confusion_matrix(PG_FUNCTION_ARGS) {
    return judgement(fcinfo, (dt_request){0}, dt_confusion_create);
}

PG_FUNCTION_INFO_V1(decision_tree_permutation_importance);
Datum decision_tree_permutation_importance(PG_FUNCTION_ARGS) {
    const char* metric = PG_NARGS() > 2 ? text_to_utf8(PG_GETARG_DATUM(2)) : NULL;

    return judgement(fcinfo, (dt_request){.metric = metric}, dt_permutation_create);
}

PG_FUNCTION_INFO_V1(decision_tree_curve);
Datum decision_tree_curve(PG_FUNCTION_ARGS) {
    return judgement(fcinfo, (dt_request){.class_name = class_argument(fcinfo, 2)},
                     dt_curve_create);
}

PG_FUNCTION_INFO_V1(decision_tree_calibration);
Datum decision_tree_calibration(PG_FUNCTION_ARGS) {
    dt_request request = {.class_name = class_argument(fcinfo, 2),
                          .bins = PG_NARGS() > 3 ? PG_GETARG_INT32(3) : 10};

    return judgement(fcinfo, request, dt_calibration_create);
}

PG_FUNCTION_INFO_V1(decision_tree_partial_dependence);
Datum decision_tree_partial_dependence(PG_FUNCTION_ARGS) {
    dt_request request = {.feature = text_to_utf8(PG_GETARG_DATUM(2)),
                          .class_name = class_argument(fcinfo, 3)};

    return judgement(fcinfo, request, dt_dependence_create);
}

PG_FUNCTION_INFO_V1(decision_tree_drift);
Datum decision_tree_drift(PG_FUNCTION_ARGS) {
    return judgement(fcinfo, (dt_request){0}, dt_drift_create);
}

PG_FUNCTION_INFO_V1(decision_tree_report);
Datum decision_tree_report(PG_FUNCTION_ARGS) {
    dt_job** job = OWNER_OF(dt_job);
    dt_request request = {.options = jsonb_to_utf8(PG_GETARG_DATUM(2))};

    if (getBaseType(argument_type(fcinfo, 0)) != JSONBOID) {
        request.history = newest_version_json(TextDatumGetCString(PG_GETARG_DATUM(0)));
    }
    judge_model(fcinfo, 1, request, dt_report_create, job);

    text* page = cstring_to_text(from_utf8(dt_result_set_cell(dt_job_result(*job), 0, 0)));

    release(job);
    PG_RETURN_TEXT_P(page);
}

// Compiling the first model may push the other out of the cache, so that is kept apart.
PG_FUNCTION_INFO_V1(decision_tree_compare);
Datum decision_tree_compare(PG_FUNCTION_ARGS) {
    dt_kept_model** other = OWNER_OF(dt_kept_model);
    dt_job** job = OWNER_OF(dt_job);

    check(dt_model_keep(other_model_argument(fcinfo)->core, other));
    judge_model(fcinfo, 2, (dt_request){.other_model = *other}, dt_comparison_create, job);
    release(other);
    return return_job(fcinfo, job);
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
