// Reads a model straight from a store's primary key. Planning a query would take longer than the
// rest of a one-row prediction.
#pragma once

#include "pg/store.h"

// Its datum is NULL if there is no such model, if the store has been altered beyond this, or if
// the key is locked and the caller may not wait.
StoredModel fetch_by_key(ModelName name, const int32* version, bool may_wait,
                         MemoryContext context);

StoredModel copy_model(Datum model, TransactionId inserted_by, MemoryContext context);
