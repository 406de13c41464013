// A model between jsonb and text. PostgreSQL's own conversions cannot be cancelled and take many
// times the value's size, so they are given one tree at a time.
#pragma once

// `json` has a line for each tree, as the core writes it.
Datum model_from_utf8(const char* json);

const char* model_to_utf8(Datum jsonb);
