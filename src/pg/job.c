#include "postgres.h"

#include "catalog/pg_type.h"
#include "miscadmin.h"
#include "utils/array.h"
#include "utils/builtins.h"

#include "pg/hosting.h"
#include "pg/job.h"
#include "pg/large_jsonb.h"
#include "pg/model_argument.h"
#include "pg/module.h"
#include "pg/progress.h"
#include "pg/snapshot.h"
#include "pg/threads.h"

#define INTERRUPT_CHECK_MS 20
#define MOST_NOTICES 2000

static dt_strings column_names(Datum array, const char* argument) {
    Datum* elements;
    bool* nulls;
    int count;
    List* names = NIL;

    deconstruct_array(DatumGetArrayTypeP(array), TEXTOID, -1, false, TYPALIGN_INT, &elements,
                      &nulls, &count);
    for (int i = 0; i < count; i++) {
        if (nulls[i]) {
            ereport(ERROR, errcode(ERRCODE_NULL_VALUE_NOT_ALLOWED),
                    errmsg("%s must not contain NULL", argument));
        }
        names = lappend(names, TextDatumGetCString(elements[i]));
    }
    return utf8_strings(names);
}

// A harmless interrupt is served while the threads go on.
static void await(dt_job* job, Hosting* hosting) {
    bool done = false;

    check(dt_job_start(job));
    while (!done) {
        CHECK_FOR_INTERRUPTS();
        report_phase(job);
        if (hosting != NULL) {
            serve_request(hosting);
        }
        check(dt_job_wait(job, INTERRUPT_CHECK_MS, &done));
    }
}

static void await_alone(void* job) {
    await(job, NULL);
}

static void await_hosted(void* hosting) {
    await(((Hosting*)hosting)->reading.job, hosting);
}

static void scan_once(void* reading) {
    scan_source(reading, false);
}

static void send_notices(const dt_job* job, List** sent, MemoryContext context) {
    const dt_result_set* notices = dt_job_notices(job);

    for (size_t i = 0; i < dt_result_set_rows(notices) && list_length(*sent) < MOST_NOTICES; i++) {
        const char* message = from_utf8(dt_result_set_cell(notices, i, 0));
        const char* hint = from_utf8(dt_result_set_cell(notices, i, 1));

        if (!list_member(*sent, makeString((char*)message))) {
            MemoryContext outer = MemoryContextSwitchTo(context);

            *sent = lappend(*sent, makeString(pstrdup(message)));
            MemoryContextSwitchTo(outer);
            ereport(NOTICE, errmsg("%s", message), errhint("%s", hint));
        }
    }
}

void finish_job(dt_job* job, List** sent, MemoryContext context) {
    with_threads(job, await_alone, job);
    send_notices(job, sent, context);
}

Datum trained_model(const dt_job* job) {
    Datum model =
        large_jsonb_from_utf8(dt_result_set_cell(dt_job_result(job), 0, DT_TRAINED_MODEL));

    record_run(job);
    return model;
}

dt_request training_request(FunctionCallInfo fcinfo, int first) {
    bool has_algorithm = first < PG_NARGS() && !PG_ARGISNULL(first);
    bool has_options = first + 1 < PG_NARGS() && !PG_ARGISNULL(first + 1);

    return (dt_request){
        .threads = max_threads,
        .algorithm = has_algorithm ? text_to_utf8(PG_GETARG_DATUM(first)) : "auto",
        .options = has_options ? jsonb_to_utf8(PG_GETARG_DATUM(first + 1)) : "{}",
    };
}

void create_job(const Source* source, dt_request request, CreateJob create, dt_job** owner) {
    request.columns = source->columns;
    request.column_count = source->column_count;
    request.threads = max_threads;
    check(create(&request, owner));
}

typedef struct JobCall {
    dt_request request;
    CreateJob create;
    dt_job** owner;
    FunctionCallInfo with_model; // the call whose first argument is to be judged, or NULL
} JobCall;

bool create_survey(const Source* source, dt_request request, dt_job** owner) {
    const dt_wanted_column* wanted;

    create_job(source, request, dt_survey_create, owner);
    if (dt_job_wanted(*owner, &wanted) == 0) {
        release(owner);
    }
    return *owner != NULL;
}

static void run_survey(const Source* source, dt_job* survey) {
    Reading reading = prepare_reading(source, survey);

    renew_snapshot_for(source, reading.plan);
    for (bool restarts = true; restarts;) {
        with_threads(survey, scan_once, &reading);
        check(dt_survey_restarts(survey, &restarts));
    }
    finish_job(survey, &(List*){NIL}, CurrentMemoryContext);
}

static void read_source(const Source* source, void* argument) {
    JobCall* call = argument;

    // The model is found last, since parsing a source can run code that pushes it out of the cache.
    if (call->with_model != NULL) {
        call->request.model = current_model_argument(call->with_model)->core;
    }
    dt_job** survey = OWNER_OF(dt_job);
    if (call->with_model == NULL && create_survey(source, call->request, survey)) {
        run_survey(source, *survey);
        call->request.survey = *survey;
    }
    create_job(source, call->request, call->create, call->owner);
    release(survey);
    if (dt_job_is_hosted(*call->owner)) {
        Hosting hosting = start_hosting(source, *call->owner);

        renew_snapshot_for(source, hosting.reading.plan);
        with_threads(*call->owner, await_hosted, &hosting);
        end_hosting(&hosting);
    } else {
        Reading reading = prepare_reading(source, *call->owner);

        renew_snapshot_for(source, reading.plan);
        with_threads(*call->owner, scan_once, &reading);
    }
}

static void run_on_source(const char* text, JobCall call) {
    with_source(text, read_source, &call);
    if (!dt_job_is_hosted(*call.owner)) {
        with_threads(*call.owner, await_alone, *call.owner);
    }
    send_notices(*call.owner, &(List*){NIL}, CurrentMemoryContext);
}

const char* target_argument(FunctionCallInfo fcinfo, int number, dt_request request) {
    bool needs_none =
        request.algorithm != NULL && pg_strcasecmp(request.algorithm, "isolation") == 0;

    return needs_none && PG_ARGISNULL(number)
               ? NULL
               : text_to_utf8(required_argument(fcinfo, number, "target"));
}

void run_job(FunctionCallInfo fcinfo, int first, int features_at, dt_request request,
             CreateJob create, dt_job** owner) {
    const char* written = TextDatumGetCString(required_argument(fcinfo, first, "source"));
    dt_strings features;

    request.target = target_argument(fcinfo, first + 1, request);
    if (!PG_ARGISNULL(features_at)) {
        features = column_names(PG_GETARG_DATUM(features_at), "features");
        request.features = &features;
    }
    if (!PG_ARGISNULL(features_at + 1)) {
        request.exclude = column_names(PG_GETARG_DATUM(features_at + 1), "exclude");
    }
    if (!PG_ARGISNULL(features_at + 2)) {
        request.weight = text_to_utf8(PG_GETARG_DATUM(features_at + 2));
    }
    run_on_source(written, (JobCall){request, create, owner});
}

void judge_model(FunctionCallInfo fcinfo, int source_at, dt_request request, CreateJob create,
                 dt_job** owner) {
    run_on_source(TextDatumGetCString(PG_GETARG_DATUM(source_at)),
                  (JobCall){request, create, owner, fcinfo});
}

Datum return_job(FunctionCallInfo fcinfo, dt_job** owner) {
    return_rows(fcinfo, dt_job_result(*owner));
    release(owner);
    return (Datum)0;
}
