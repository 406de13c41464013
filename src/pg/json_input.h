// A JSON object as the input of a prediction.
#pragma once

#include "pg/model_cache.h"

#define INPUT_HINT "Pass a whole row, such as t or NEW, or a JSON object."

// Fills model->row. `type` is jsonb, json or a kind of text.
void read_json(CompiledModel* model, Oid type, Datum input);
