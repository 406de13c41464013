// Reads a model straight from a store's primary key. Planning a query would take longer than the
// rest of a one-row prediction.
#pragma once

#include "pg/store.h"

// Its datum is NULL if there is no such model, or if the store has been altered beyond this.
StoredModel fetch_by_key(ModelName name, const int32* version, MemoryContext context);

StoredModel copy_model(Datum model, TransactionId inserted_by, MemoryContext context);
