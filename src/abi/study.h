// Work that reads a source once: create it, push batches of rows, start it, wait for it.
#pragma once

#include "abi/model.h"

typedef struct dt_study dt_study;

typedef struct dt_source_column {
    const char* name;
    const char* declared_type;
    bool is_supported;
    dt_type type;
    bool is_identifier;
    dt_strings enum_labels;
} dt_source_column;

typedef struct dt_request {
    const dt_source_column* columns;
    size_t column_count;
    size_t threads;

    // For judging a model, which the study keeps alive. It says which columns are needed.
    const dt_model* model;

    // Otherwise.
    const char* target;
    const char* weight;         // or NULL
    const dt_strings* features; // or NULL
    dt_strings exclude;

    // For training, and for those that train.
    const char* algorithm;
    const char* options;
    bool options_name_columns; // they may hold features, exclude and weight
    bool wants_score;
    int64_t folds;
    const char* grid;
    const char* metric; // or NULL
} dt_request;

typedef struct dt_wanted_column {
    size_t column;
    dt_type read_as;
    const char* name;
    bool is_target;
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

DT_API dt_status dt_training_create(const dt_request* request, dt_study** study);
DT_API dt_status dt_ranking_create(const dt_request* request, dt_study** study);
DT_API dt_status dt_cross_validation_create(const dt_request* request, dt_study** study);
DT_API dt_status dt_tuning_create(const dt_request* request, dt_study** study);
DT_API dt_status dt_evaluation_create(const dt_request* request, dt_study** study);
DT_API dt_status dt_confusion_create(const dt_request* request, dt_study** study);
DT_API dt_status dt_permutation_create(const dt_request* request, dt_study** study);

DT_API size_t dt_study_wanted(const dt_study* study, const dt_wanted_column** columns);
DT_API void dt_study_expect_rows(dt_study* study, double rows);

// May overwrite the batch. With `overlap` it returns at once, and goes on using the batch on
// another thread until the next call on the study, which reports any error.
DT_API dt_status dt_study_append(dt_study* study, const dt_batch_column* columns, size_t rows,
                                 const char* texts, size_t text_bytes, bool overlap);

// Waits until it is done with the last batch.
DT_API dt_status dt_study_end_rows(dt_study* study);

// The rest of the work runs on threads of its own, which leaves the caller free to serve
// interrupts.
DT_API dt_status dt_study_start(dt_study* study);

// Not to be called again once it has reported the end, or an error.
DT_API dt_status dt_study_wait(dt_study* study, int milliseconds, bool* done);

typedef struct dt_progress {
    double seconds;    // since the study was created
    const char* phase; // NULL before the start, and between phases
    double share;      // of the phase that is done; 0 if that is not known
    size_t trees;      // that the phase grows, if it counts them
} dt_progress;

DT_API dt_progress dt_study_progress(const dt_study* study);

// Cancels the work and joins its threads, as freeing the study does.
DT_API void dt_study_stop(dt_study* study);

// Once it is done. The sheets belong to the study.
DT_API const dt_sheet* dt_study_result(const dt_study* study);
DT_API const dt_sheet* dt_study_notices(const dt_study* study);  // message, hint
DT_API const dt_sheet* dt_study_excluded(const dt_study* study); // column

// What last_run() returns, with the time until now.
DT_API dt_status dt_study_report(const dt_study* study, dt_sheet** json);

DT_API dt_status dt_list_options(dt_sheet** rows);
