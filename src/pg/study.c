#include "postgres.h"

#include "catalog/pg_type.h"
#include "miscadmin.h"
#include "storage/ipc.h"
#include "utils/array.h"
#include "utils/builtins.h"

#include "pg/hosting.h"
#include "pg/model_argument.h"
#include "pg/model_jsonb.h"
#include "pg/module.h"
#include "pg/progress.h"
#include "pg/study.h"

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

static void stop_study(int code, Datum study) {
    dt_study_stop((dt_study*)DatumGetPointer(study));
}

// A harmless interrupt is served while the threads go on. Any other, FATAL too, joins them first.
static void await(dt_study* study, Hosting* hosting) {
    PG_ENSURE_ERROR_CLEANUP(stop_study, PointerGetDatum(study));
    {
        bool done = false;

        check(dt_study_start(study));
        while (!done) {
            CHECK_FOR_INTERRUPTS();
            report_phase(study);
            if (hosting != NULL) {
                do_chore(hosting);
            }
            check(dt_study_wait(study, INTERRUPT_CHECK_MS, &done));
        }
    }
    PG_END_ENSURE_ERROR_CLEANUP(stop_study, PointerGetDatum(study));
}

static void send_notices(const dt_study* study, List** sent, MemoryContext context) {
    const dt_sheet* notices = dt_study_notices(study);

    for (size_t i = 0; i < dt_sheet_rows(notices) && list_length(*sent) < MOST_NOTICES; i++) {
        const char* message = from_utf8(dt_sheet_cell(notices, i, 0));
        const char* hint = from_utf8(dt_sheet_cell(notices, i, 1));

        if (!list_member(*sent, makeString((char*)message))) {
            MemoryContext outer = MemoryContextSwitchTo(context);

            *sent = lappend(*sent, makeString(pstrdup(message)));
            MemoryContextSwitchTo(outer);
            ereport(NOTICE, errmsg("%s", message), errhint("%s", hint));
        }
    }
}

void finish_study(dt_study* study, List** sent, MemoryContext context) {
    await(study, NULL);
    send_notices(study, sent, context);
}

Datum trained_model(const dt_study* study) {
    Datum model = model_from_utf8(dt_sheet_cell(dt_study_result(study), 0, DT_TRAINED_MODEL));

    record_run(study);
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

static void study_source(Source* source, dt_request request, CreateStudy create, dt_study** owner,
                         MemoryContext context) {
    request.columns = source->columns;
    request.column_count = source->column_count;
    request.threads = max_threads;
    check(create(&request, owner));
    if (create == dt_hosted_training_create) {
        Hosting hosting = start_hosting(source, *owner);

        await(*owner, &hosting);
        end_hosting(&hosting);
        close_source(source);
        send_notices(*owner, &(List*){NIL}, context);
        return;
    }

    Reading reading = prepare_reading(source, *owner);

    PG_ENSURE_ERROR_CLEANUP(stop_study, PointerGetDatum(*owner));
    scan_source(&reading, false);
    PG_END_ENSURE_ERROR_CLEANUP(stop_study, PointerGetDatum(*owner));
    close_source(source);
    finish_study(*owner, &(List*){NIL}, context);
}

void run_study(FunctionCallInfo fcinfo, int first, int features_at, dt_request request,
               CreateStudy create, dt_study** owner) {
    const char* written = TextDatumGetCString(required_argument(fcinfo, first, "source"));
    dt_strings features;
    Source source;
    MemoryContext context = CurrentMemoryContext;

    request.target = text_to_utf8(required_argument(fcinfo, first + 1, "target"));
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
    open_source(written, &source);
    study_source(&source, request, create, owner, context);
}

// The model is found last, since parsing a source can run code that pushes it out of the cache.
void judge_model(FunctionCallInfo fcinfo, CreateStudy create, dt_study** owner) {
    Source source;
    MemoryContext context = CurrentMemoryContext;

    open_source(TextDatumGetCString(PG_GETARG_DATUM(1)), &source);
    study_source(&source, (dt_request){.model = model_argument(fcinfo)->core}, create, owner,
                 context);
}

Datum return_study(FunctionCallInfo fcinfo, dt_study** owner) {
    return_rows(fcinfo, dt_study_result(*owner));
    release(owner);
    return (Datum)0;
}
