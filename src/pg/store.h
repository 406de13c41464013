// Stored models: the table `models`, and those like it in other schemas.
#pragma once

#include "nodes/parsenodes.h"

#define LONGEST_MODEL_NAME 255

typedef struct ModelName {
    const char* written; // as the user gave it
    const char* bare;    // without the store's schema
    const char* table;   // quoted and qualified
    Oid table_id;
    bool has_policies; // row-level security applies to the caller
} ModelName;

typedef struct StoredModel {
    struct varlena* datum; // not detoasted, so it is small however large the model
    TransactionId inserted_by;
} StoredModel;

// Call this once, when the library is loaded.
void watch_stores(void);

void check_model_name(const char* name);

// Throws unless the name is well formed, its store exists and the caller has these privileges
// there.
ModelName resolve_model_name(const char* name, AclMode privileges);

// For estimates. Returns the newest version's bytes, or 0 wherever it would take an error, a wait
// or a query to find them.
Size peek_at_model_size(const char* name);

// A NULL `version` means the newest, or for dropping, all.
StoredModel fetch_model(ModelName name, const int32* version, MemoryContext context);
int32 insert_model(ModelName name, Datum model);
int32 delete_models(ModelName name, const int32* version);

void create_store(const char* schema);
