// The text of a value of any type, whatever the connection's settings are.
#pragma once

#include "fmgr.h"

// As a cast to text spells it under PostgreSQL's default settings, in UTC.
char* datum_text(Oid type, Datum datum);

// The class that an argument names, in UTF-8, or NULL if the call has no such argument.
const char* class_argument(FunctionCallInfo fcinfo, int number);
