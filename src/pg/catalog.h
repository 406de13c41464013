// What is known of each version in a store.
#pragma once

#include "utils/tuplestore.h"

#include "pg/store.h"

// Adds the rows of the function catalog. `prefix` is put before each name.
void list_versions(ModelName store, const char* prefix, Tuplestorestate* rows);

// The newest version's row as JSON in UTF-8, or NULL if there is none.
const char* newest_version_json(const char* name);

// A NULL note leaves the old one. The scores are added to those that are there.
void annotate_version(ModelName name, int32 version, NullableDatum note, NullableDatum scores);
