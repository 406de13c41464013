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
    CommandId calling_command;
} Source;

// For a source that is described by hand.
void reserve_columns(Source* source, int most);
void add_column(Source* source, const char* name, Oid type, bool identifies_rows);

// Calls `use` with SPI connected, in a read-only transaction and under a snapshot of its own.
typedef void (*UseSource)(const Source* source, void* argument);
void with_source(const char* text, UseSource use, void* argument);

// A plan that gives these columns, in this order; for a source that gives tuples, all of them.
SPIPlanPtr plan_source(const Source* source, const List* columns);

// The parts of such a query.
const char* column_sql(const Source* source, int column);
const char* columns_sql(const Source* source, const List* columns);
const char* from_sql(const Source* source);

// What the study wants, as numbers of the source's columns.
List* wanted_columns(const dt_study* study);

// Throws if a model could not name the columns that the study wants.
void check_column_names(const Source* source, const dt_study* study);

// The planner's guess.
double estimated_rows(SPIPlanPtr plan);
