// Hands a model's jsonb to the core, one tree at a time. A large model that is stored uncompressed
// is read in slices, and so is never in memory as a whole.
#pragma once

#include "abi/model.h"

// Validates and compiles the model, which then lives as long as `context`. Listings and exports
// need it `whole`.
dt_model* compile_model(const struct varlena* datum, bool whole, MemoryContext context);
