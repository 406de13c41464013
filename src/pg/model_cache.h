// The compiled models of this connection.
//
// A model is known by the bytes of its Datum. For one that is stored out of line those are a TOAST
// pointer, which may come to mean another value once its row is gone: it is trusted for one
// transaction, and then for as long as its store row or its first TOAST chunk is the same.
#pragma once

#include "lib/ilist.h"
#include "utils/timestamp.h"

#include "abi/model.h"
#include "pg/store.h"

typedef struct CompiledModel {
    MemoryContext context;
    dt_model* core;
    const dt_model_info* info;
    text** labels;            // of the classes, in the database's encoding
    const char** input_names; // likewise
    dt_value* row;            // room for one row's inputs
    List* json_unpackers;     // for JSON rows; a position is that of an input
    List* bindings;           // see binding.h

    struct varlena* datum;
    uint32 hash;
    uint64 number; // of this compilation, from 1
    TransactionId inserted_by;
    TransactionId toasted_by;
    TimestampTz trusted_in; // the start of a transaction
    TimestampTz used_in;    // the start of a statement
    Size bytes;
    dlist_node in_bucket;
    dlist_node by_age;
} CompiledModel;

// Changes whenever a model or a binding leaves the cache. A pointer to one is good until then.
extern uint64 model_cache_generation;

// Validates and compiles the model unless that has been done. `inserted_by` is invalid for a model
// that does not come from a store.
CompiledModel* compiled_model(StoredModel wanted);

bool is_compiled_from(const CompiledModel* compiled, const struct varlena* datum);
