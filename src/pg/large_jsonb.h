// Makes jsonb of a text that may be huge, such as a model's.
#pragma once

// The text must be an object that the core wrote: valid JSON, with unique keys, and no white space
// but spaces and newlines. Unlike jsonb_in, this is quick, takes little memory beyond its result,
// and soon serves a cancel.
Datum large_jsonb_from_utf8(const char* json);
