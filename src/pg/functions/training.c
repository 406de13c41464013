// fit, train, last_run, rank_features and the list of options.
#include "postgres.h"

#include "catalog/pg_type.h"
#include "funcapi.h"
#include "miscadmin.h"
#include "utils/array.h"
#include "utils/builtins.h"
#include "utils/fmgroids.h"

#include "abi/host.h"
#include "pg/job.h"
#include "pg/new_version.h"
#include "pg/progress.h"
#include "pg/store.h"

// The arguments of fit start at `first`.
static dt_job** run_training(FunctionCallInfo fcinfo, int first, bool wants_score) {
    dt_job** job = OWNER_OF(dt_job);
    dt_request request = training_request(fcinfo, first + 5);

    request.wants_score = wants_score;
    run_job(fcinfo, first, first + 2, request, dt_hosted_training_create, job);
    return job;
}

static char* trained(const dt_job* job, int column) {
    return (char*)dt_result_set_cell(dt_job_result(job), 0, column);
}

PG_FUNCTION_INFO_V1(decision_tree_fit);
Datum decision_tree_fit(PG_FUNCTION_ARGS) {
    dt_job** job = run_training(fcinfo, 0, false);
    Datum model = trained_model(*job);

    release(job);
    return model;
}

static char* array_literal(const dt_result_set* names) {
    ArrayBuildState* array = initArrayResult(TEXTOID, CurrentMemoryContext, false);

    for (size_t i = 0; i < dt_result_set_rows(names); i++) {
        accumArrayResult(array, CStringGetTextDatum(from_utf8(dt_result_set_cell(names, i, 0))),
                         false, TEXTOID, CurrentMemoryContext);
    }
    return OidOutputFunctionCall(F_ARRAY_OUT, makeArrayResult(array, CurrentMemoryContext));
}

PG_FUNCTION_INFO_V1(decision_tree_train);
Datum decision_tree_train(PG_FUNCTION_ARGS) {
    char* name = TextDatumGetCString(required_argument(fcinfo, 0, "name"));
    TupleDesc columns;

    // Whatever would keep the model from being stored is found before the long work.
    PreventCommandIfReadOnly("train()");

    ModelName place = resolve_model_name(name, ACL_SELECT | ACL_INSERT);
    dt_job** job = run_training(fcinfo, 1, true);
    Datum model = trained_model(*job);
    const char* score = trained(*job, DT_TRAINED_SCORE);
    int32 version = insert_model(
        place, model, TextDatumGetCString(PG_GETARG_DATUM(1)),
        score != NULL ? psprintf("{\"%s\": %s}", trained(*job, DT_TRAINED_METRIC), score) : NULL);
    char* cells[] = {
        name,
        psprintf("%d", version),
        trained(*job, DT_TRAINED_ALGORITHM),
        trained(*job, DT_TRAINED_ROW_COUNT),
        trained(*job, DT_TRAINED_ROWS_SKIPPED),
        array_literal(dt_job_excluded(*job)),
        trained(*job, DT_TRAINED_LEAVES),
        trained(*job, DT_TRAINED_DEPTH),
        trained(*job, DT_TRAINED_METRIC),
        trained(*job, DT_TRAINED_SCORE),
    };

    get_call_result_type(fcinfo, NULL, &columns);

    HeapTuple summary = BuildTupleFromCStrings(TupleDescGetAttInMetadata(columns), cells);

    release(job);
    warn_of_new_columns(place, version, model);
    return HeapTupleGetDatum(summary);
}

PG_FUNCTION_INFO_V1(decision_tree_last_run);
Datum decision_tree_last_run(PG_FUNCTION_ARGS) {
    if (last_run() == NULL) {
        PG_RETURN_NULL();
    }
    return jsonb_from_utf8(last_run());
}

PG_FUNCTION_INFO_V1(decision_tree_rank_features);
Datum decision_tree_rank_features(PG_FUNCTION_ARGS) {
    dt_job** job = OWNER_OF(dt_job);

    run_job(fcinfo, 0, 2, (dt_request){0}, dt_ranking_create, job);
    return return_job(fcinfo, job);
}

PG_FUNCTION_INFO_V1(decision_tree_list_options);
Datum decision_tree_list_options(PG_FUNCTION_ARGS) {
    dt_result_set** rows = OWNER_OF(dt_result_set);

    check(dt_list_options(rows));
    return return_rows(fcinfo, *rows);
}
