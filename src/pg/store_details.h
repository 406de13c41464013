// The table `model_details` beside a store, which has each version's source, scores and note.
//
// It is read and written directly, for callers that the store's own privileges and policies have
// admitted. So no one needs a further grant, and no query runs as another role.
#pragma once

#include "datatype/timestamp.h"
#include "utils/snapshot.h"

#include "pg/store.h"

// A version that is dropped by hand leaves its details, so they also hold its time.
typedef struct Version {
    const char* name; // without the store's schema
    int32 number;
    TimestampTz trained_at;
} Version;

typedef struct Details {
    NullableDatum source;
    NullableDatum scores;
    NullableDatum note;
} Details;

#define NO_DETAILS ((Details){{.isnull = true}, {.isnull = true}, {.isnull = true}})

Oid owner_of(Oid table);

// Returns false if the name is taken.
bool create_details(Oid store);

// Returns InvalidOid if the store has none that can be trusted, as in one that 1.0.0 made. The
// other functions then do nothing.
Oid details_of(Oid store);

Details read_details(Oid table, Version version, Snapshot snapshot);
void write_details(Oid table, Version version, Details details);
void delete_details(Oid table, Version version);

// Waits for any other transaction that changes or deletes them.
void lock_details(Oid table, Version version);
