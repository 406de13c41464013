// A model's jsonb as text. PostgreSQL's own conversion cannot be cancelled and takes many times the
// value's size, so it is given one piece at a time.
#pragma once

const char* model_to_utf8(Datum jsonb);
