// Names of relations and schemas: taken as written; failing that, as SQL identifiers.
#pragma once

// The relation's name, ready for a query; NULL if the text is meant as a query itself.
const char* find_relation(const char* text);

// Where there is no such schema, the first returns InvalidOid and the second throws.
Oid schema_named(const char* name);
Oid find_schema(const char* name);
