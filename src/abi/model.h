// A validated and compiled model: its description and its listings. For one thread at a time.
#pragma once

#include "abi/accessor.h"

#include "abi/result_set.h"
#include "abi/value.h"

typedef struct dt_model dt_model;

typedef struct dt_feature {
    const char* name; // of its column
    dt_type type;
    const dt_accessor* accessor; // or NULL
} dt_feature;

// The model owns the memory that these fields point to.
typedef struct dt_model_info {
    dt_strings classes;
    dt_strings feature_names; // of their columns
    const dt_feature* inputs; // the features that its splits use
    size_t input_count;
    size_t bytes;  // about what the model holds
    bool is_whole; // The listings and the exports need a model that is.
} dt_model_info;

// A compiler takes a model as jsonb containers, and validates it. First comes the model with an
// empty array of trees, and then each of `trees_apart` trees. Anything but a container is passed as
// no bytes. Unless it is to be whole, an ensemble keeps only what its predictions need.
typedef struct dt_compiler dt_compiler;
DT_API dt_status dt_compiler_create(dt_bytes frame, size_t trees_apart, bool whole,
                                    dt_compiler** compiler);
DT_API dt_status dt_compiler_add_tree(dt_compiler* compiler, dt_bytes tree);
DT_API dt_status dt_compiler_finish(dt_compiler* compiler, dt_model** model);

// Compiles a whole model from its text.
DT_API dt_status dt_model_read(const char* json, dt_model** model);

DT_API const dt_model_info* dt_model_describe(const dt_model* model);

// `max_depth` and `tree` may be NULL.
DT_API dt_status dt_model_show(const dt_model* model, const int64_t* max_depth, const int64_t* tree,
                               dt_result_set** lines);
DT_API dt_status dt_model_nodes(const dt_model* model, dt_result_set** rows);
DT_API dt_status dt_model_pruning_path(const dt_model* model, dt_result_set** rows);
DT_API dt_status dt_model_features(const dt_model* model, dt_result_set** rows);
DT_API dt_status dt_model_importance(const dt_model* model, dt_result_set** rows);

// `columns` are the features' names, quoted for SQL.
DT_API dt_status dt_model_rules(const dt_model* model, dt_strings columns, dt_result_set** rows);
DT_API dt_status dt_model_export(const dt_model* model, dt_strings columns, const char* format,
                                 const char* options, dt_result_set** text);

// Each returns the text of a changed model. The first needs a whole one.
DT_API dt_status dt_model_with_cutoff(const dt_model* model, const char* class_name,
                                      double probability, dt_result_set** json);
DT_API dt_status dt_model_prune_at(const dt_model* model, int64_t node, dt_result_set** json);

// Sets `input` to the one whose name a JSON key nearly is, or to -1.
DT_API dt_status dt_model_input_near(dt_model* model, const char* key, int* input);

// It keeps a model for a job, whatever becomes of the dt_model.
typedef struct dt_kept_model dt_kept_model;
DT_API dt_status dt_model_keep(const dt_model* model, dt_kept_model** kept);
