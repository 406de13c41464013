// The `source` argument: a relation's name, or one SELECT.
#pragma once

#include "executor/spi.h"

#include "abi/study.h"

typedef struct Source {
    const char* relation; // quoted and qualified; NULL for a query
    const char* query;
    Query* select;     // that query, with its views expanded
    bool gives_tuples; // a plain table, whose tuples can be taken as they are stored
    int column_count;
    dt_source_column* columns;
    const char** names; // in the database's encoding
    Oid* types;
    bool was_read_only;
} Source;

// For a source that is described by hand.
void reserve_columns(Source* source, int most);
void add_column(Source* source, const char* name, Oid type, bool identifies_rows);

// Connects to SPI and makes the transaction read-only until close_source(). Reads no rows.
void open_source(const char* text, Source* source);
void close_source(const Source* source);

// A plan that gives these columns, in this order; for a source that gives tuples, all of them.
SPIPlanPtr plan_source(const Source* source, const List* columns);

// The parts of such a query.
const char* column_sql(const Source* source, int column);
const char* columns_sql(const Source* source, const List* columns);
const char* from_sql(const Source* source);

// What the study wants, as numbers of the source's columns.
List* wanted_columns(const dt_study* study);

// The planner's guess.
double estimated_rows(SPIPlanPtr plan);
