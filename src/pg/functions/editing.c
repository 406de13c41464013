// with_cutoff, prune_at and refresh, which each return a changed model.
#include "postgres.h"

#include "pg/datum_text.h"
#include "pg/job.h"
#include "pg/large_jsonb.h"
#include "pg/model_argument.h"
#include "pg/model_compilation.h"

static Datum model_in(const dt_result_set* result) {
    return large_jsonb_from_utf8(dt_result_set_cell(result, 0, 0));
}

PG_FUNCTION_INFO_V1(decision_tree_with_cutoff);
Datum decision_tree_with_cutoff(PG_FUNCTION_ARGS) {
    const char* class_name = class_argument(fcinfo, 1);
    dt_result_set** json = OWNER_OF(dt_result_set);

    check(
        dt_model_with_cutoff(whole_model_argument(fcinfo), class_name, PG_GETARG_FLOAT8(2), json));
    return model_in(*json);
}

PG_FUNCTION_INFO_V1(decision_tree_prune_at);
Datum decision_tree_prune_at(PG_FUNCTION_ARGS) {
    dt_result_set** json = OWNER_OF(dt_result_set);

    check(dt_model_prune_at(model_argument(fcinfo)->core, PG_GETARG_INT32(1), json));
    return model_in(*json);
}

PG_FUNCTION_INFO_V1(decision_tree_refresh);
Datum decision_tree_refresh(PG_FUNCTION_ARGS) {
    const char* options = PG_NARGS() > 2 ? jsonb_to_utf8(PG_GETARG_DATUM(2)) : "{}";
    dt_kept_model** whole = OWNER_OF(dt_kept_model);
    dt_job** job = OWNER_OF(dt_job);
    const CompiledModel* model = current_model_argument(fcinfo);

    check(dt_model_keep(model->info->is_whole
                            ? model->core
                            : compile_model(model->datum, true, CurrentMemoryContext),
                        whole));
    judge_model(fcinfo, 1, (dt_request){.other_model = *whole, .options = options},
                dt_refresh_create, job);

    Datum fresh = model_in(dt_job_result(*job));

    release(job);
    release(whole);
    return fresh;
}
