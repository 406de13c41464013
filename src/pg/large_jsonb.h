// Makes jsonb of a text that may be huge, such as a model's.
#pragma once

// The text must be an object that the core wrote. Memory beyond the result stays small, and a
// cancel is soon served, neither of which holds for one call of jsonb_in.
Datum large_jsonb_from_utf8(const char* json);
