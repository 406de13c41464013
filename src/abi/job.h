// A job is the work behind one SQL call that reads a source. The caller creates it, appends batches
// of rows, starts it and waits for it. abi/host.h is for jobs that ask for their rows.
#pragma once

#include "abi/accessor.h"
#include "abi/model.h"

typedef struct dt_job dt_job;

typedef struct dt_source_column {
    const char* name;
    const char* declared_type;
    bool is_supported;
    dt_type type;
    bool is_identifier;
    dt_strings enum_labels;
    bool is_container; // `type` is then that of its positions, if it has any.
    dt_container container;
} dt_source_column;

typedef struct dt_request {
    const dt_source_column* columns;
    size_t column_count;
    size_t threads;
    const dt_job* survey; // a finished one of these columns, or NULL

    // This is the model to evaluate, which the job keeps alive. It says which columns are needed.
    const dt_model* model;

    const dt_kept_model* other_model; // to compare it with; for refresh, its whole form
    const char* history;              // its row of the catalog as JSON, or NULL
    const char* class_name;           // or NULL
    const char* feature;
    int64_t bins;

    // Without a model, these choose the columns.
    const char* target;         // NULL for an isolation forest
    const char* weight;         // or NULL
    const dt_strings* features; // or NULL
    dt_strings exclude;

    // Training, cross-validation and tuning read these.
    const char* algorithm;
    const char* options;       // which evaluate, refresh and report have too
    bool options_name_columns; // they may hold features, exclude and weight
    bool wants_score;
    int64_t folds;
    const char* grid;
    const char* metric; // or NULL; importance reads it too
} dt_request;

typedef struct dt_wanted_column {
    size_t column;
    dt_type read_as;
    const char* name;
    bool is_target;
    const dt_accessor* accessor; // or NULL
    bool is_surveyed;            // It is wanted as the text of its items.
} dt_wanted_column;

// The rows of one wanted column. For text, `bits` holds its offset << 32 | its length.
typedef struct dt_batch_column {
    int64_t* bits;
    bool* nulls;
} dt_batch_column;

// The columns of a training's result.
enum {
    DT_TRAINED_MODEL,
    DT_TRAINED_ALGORITHM,
    DT_TRAINED_ROW_COUNT,
    DT_TRAINED_ROWS_SKIPPED,
    DT_TRAINED_LEAVES,
    DT_TRAINED_DEPTH,
    DT_TRAINED_METRIC,
    DT_TRAINED_SCORE,
};

// A survey comes before a job that chooses its own columns. It wants none if it is not needed.
DT_API dt_status dt_survey_create(const dt_request* request, dt_job** job);
// After the rows, and before the start: whether it must be given them all again.
DT_API dt_status dt_survey_restarts(dt_job* job, bool* restarts);

DT_API dt_status dt_training_create(const dt_request* request, dt_job** job);
DT_API dt_status dt_ranking_create(const dt_request* request, dt_job** job);
DT_API dt_status dt_cross_validation_create(const dt_request* request, dt_job** job);
DT_API dt_status dt_tuning_create(const dt_request* request, dt_job** job);
DT_API dt_status dt_evaluation_create(const dt_request* request, dt_job** job);
DT_API dt_status dt_confusion_create(const dt_request* request, dt_job** job);
DT_API dt_status dt_permutation_create(const dt_request* request, dt_job** job);
DT_API dt_status dt_curve_create(const dt_request* request, dt_job** job);
DT_API dt_status dt_calibration_create(const dt_request* request, dt_job** job);
DT_API dt_status dt_comparison_create(const dt_request* request, dt_job** job);
DT_API dt_status dt_dependence_create(const dt_request* request, dt_job** job);
DT_API dt_status dt_drift_create(const dt_request* request, dt_job** job);
DT_API dt_status dt_refresh_create(const dt_request* request, dt_job** job);
DT_API dt_status dt_report_create(const dt_request* request, dt_job** job);

DT_API size_t dt_job_wanted(const dt_job* job, const dt_wanted_column** columns);
DT_API void dt_job_expect_rows(dt_job* job, double rows);

// May overwrite the batch. With `overlap` it returns at once, and goes on using the batch on
// another thread until the next call on the job, which reports any error.
DT_API dt_status dt_job_append(dt_job* job, const dt_batch_column* columns, size_t rows,
                               const char* texts, size_t text_bytes, bool overlap);

// Waits until it is done with the last batch.
DT_API dt_status dt_job_end_rows(dt_job* job);

// The rest of the work runs on threads of its own, which leaves the caller free to serve
// interrupts.
DT_API dt_status dt_job_start(dt_job* job);

// Not to be called again once it has reported the end, or an error.
DT_API dt_status dt_job_wait(dt_job* job, int milliseconds, bool* done);

typedef struct dt_progress {
    double seconds;    // since the job was created
    const char* phase; // NULL before the start, and between phases
    double share;      // of the phase that is done; 0 if that is not known
    size_t trees;      // that the phase grows, if it counts them
} dt_progress;

DT_API dt_progress dt_job_progress(const dt_job* job);

// Cancels the work and joins its threads, as freeing the job does.
DT_API void dt_job_stop(dt_job* job);

// These are filled once the job is done, and belong to it.
DT_API const dt_result_set* dt_job_result(const dt_job* job);
DT_API const dt_result_set* dt_job_notices(const dt_job* job);  // message, hint
DT_API const dt_result_set* dt_job_excluded(const dt_job* job); // column

// What last_run() returns, with the time until now.
DT_API dt_status dt_job_report(const dt_job* job, dt_result_set** json);

DT_API dt_status dt_list_options(dt_result_set** rows);
