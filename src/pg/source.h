// The `source` argument: a relation's name, or one SELECT.
#pragma once

#include "executor/spi.h"

#include "abi/job.h"

typedef struct Source {
    const char* relation; // quoted and qualified; NULL for a query
    const char* query;
    Query* select;     // that query, with its views expanded
    bool gives_tuples; // a plain table, whose tuples can be taken as they are stored
    int column_count;
    dt_source_column* columns;
    const char** names; // in the database's encoding
    Oid* types;
    CommandId calling_command;
} Source;

// These describe a source that has no query, such as an aggregate's rows.
void reserve_columns(Source* source, int most);
void add_column(Source* source, const char* name, Oid type, bool identifies_rows);

// Calls `use` with SPI connected, in a read-only transaction and under a snapshot of its own.
typedef void (*UseSource)(const Source* source, void* argument);
void with_source(const char* text, UseSource use, void* argument);

// A plan that gives these columns, in this order; for a source that gives tuples, all of them.
SPIPlanPtr plan_source(const Source* source, const List* columns);

// These return the pieces of SQL that such a query is made of.
const char* column_sql(const Source* source, int column);
const char* columns_sql(const Source* source, const List* columns);
const char* from_sql(const Source* source);

// What the job wants, as numbers of the source's columns. A container comes once.
List* wanted_columns(const dt_job* job);

// Throws if a model could not name the columns that the job wants.
void check_column_names(const Source* source, const dt_job* job);

// Returns the planner's estimate.
double estimated_rows(SPIPlanPtr plan);
