// The text of a value of any type, whatever the connection's settings are.
#pragma once

// As a cast to text spells it under PostgreSQL's default settings, in UTC.
char* datum_text(Oid type, Datum datum);
