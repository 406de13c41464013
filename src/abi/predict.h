// Predictions. Give the model a row, by dt_model_take_row or by a walk, and then ask about it.
#pragma once

#include "abi/model.h"

// Whether it came from another tool's file, where its features may have had no real names.
DT_API bool dt_model_is_imported(const dt_model* model);

// A value, of any type, for each of the model's inputs.
DT_API dt_status dt_model_take_row(dt_model* model, const dt_value* row);

DT_API dt_status dt_predict_label(dt_model* model, size_t* label);
DT_API dt_status dt_predict_value(dt_model* model, double* value);
DT_API dt_status dt_predict_anomaly(dt_model* model, double* score);
DT_API dt_status dt_predict_leaf(dt_model* model, int32_t* node);
DT_API dt_status dt_predict_probability(dt_model* model, const char* label, double* probability);

// One for each class, valid until the next prediction.
DT_API dt_status dt_predict_probabilities(dt_model* model, const double** probabilities);

// The low end, the value and the high end, for a row that dt_model_take_row has taken.
DT_API dt_status dt_predict_interval(dt_model* model, double range[3]);

// One cell of JSON, for a row as dt_model_take_row takes it.
DT_API dt_status dt_explain(dt_model* model, const dt_value* row, dt_result_set** json);

// The columns are feature, value and contribution. The class may be NULL.
DT_API dt_status dt_contributions(dt_model* model, const dt_value* row, const char* class_name,
                                  dt_result_set** rows);

// A walk reads only the values that a row is likely to need, from rows of one layout.
typedef struct dt_walk dt_walk;

typedef struct dt_field {
    int64_t bits;
    bool is_null;
} dt_field;

typedef struct dt_place {
    size_t field;
    dt_type type;
    // How many of the field's low bits hold a dt_value's bits, as a signed number; 0 if none do.
    uint8_t width;
    bool has_varlena; // The field points to a text in UTF-8, as PostgreSQL stores it.
} dt_place;

// Takes a place for each input. Leaves `walk` NULL if such rows must be taken whole.
DT_API dt_status dt_walk_create(dt_model* model, const dt_place* places, dt_walk** walk);

// The inputs whose values each row starts with.
DT_API size_t dt_walk_first_inputs(const dt_walk* walk, const uint32_t** inputs);

// These set `wanted` to the input whose value the walk needs next, or to one of the two constants.
enum { DT_WALK_ARRIVED = -1, DT_WALK_NEEDS_ROW = -2 };
DT_API dt_status dt_walk_start(dt_walk* walk, const dt_field* row, const dt_value* first_values,
                               int* wanted);
DT_API dt_status dt_walk_on(dt_walk* walk, const dt_value* value, int* wanted);
