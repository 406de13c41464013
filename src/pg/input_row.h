// The `input` argument of the predictions: a row, or a JSON object.
#pragma once

#include "pg/model_cache.h"

// Fills model->row with the values of the features that the model tests.
void read_input(CompiledModel* model, Oid type, Datum input);
