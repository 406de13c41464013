// Warns where a model's new version would break the queries that use its name.
#pragma once

#include "pg/store.h"

// `version` has just been stored.
void warn_of_new_columns(ModelName name, int32 version, Datum model);
