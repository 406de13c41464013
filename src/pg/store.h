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
bool is_store(Oid table);

// Throws unless the name is well formed, its store exists and the caller has these privileges
// there.
ModelName resolve_model_name(const char* name, AclMode privileges);

// Does the same for a store, or without a schema for the default one. The result has no name.
ModelName resolve_store(const char* schema, AclMode privileges);

// For estimates. Returns the newest version's bytes, or 0 wherever it would take an error, a wait
// or a query to find them.
Size peek_at_model_size(const char* name);

// A NULL `version` means the newest, or for dropping, all.
StoredModel fetch_model(ModelName name, const int32* version, MemoryContext context);

// The newest version before that one. Its datum is NULL if there is none.
StoredModel fetch_model_before(ModelName name, int32 version);

// The source and the scores are kept beside the model, unless they are NULL.
int32 insert_model(ModelName name, Datum model, const char* source, const char* scores);
int32 delete_models(ModelName name, const int32* version);

// Needs a connection to SPI.
void raise_missing(ModelName name, const int32* version);

// Also gives a store that 1.0.0 made its table of details.
void create_store(const char* schema);
