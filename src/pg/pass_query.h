// The SQL that runs one pass of a training where the rows are.
#pragma once

#include "abi/chores.h"
#include "pg/source.h"

typedef struct PassQuery {
    dt_access_kind kind;
    List* columns; // the SQL of each one that the study wants
    List* tables;  // what follows FROM, for each part of the source; for Citus, %s is a shard

    // For shards.
    List* names;                // of the columns
    const char* varying_column; // one that is not a constant
    const char* condition;
    Oid distributed; // for Citus
} PassQuery;

// Gives the answers to the study.
void run_pass(const PassQuery* query, const dt_chore* chore, dt_study* study);

// The plan for all columns of some of the tables, with no request. Not for Citus.
const Plan* plan_of_pass(const PassQuery* query, const List* tables);

// Runs a query that gives one text on each shard of a Citus table, and calls `take` with each.
typedef void (*TakeText)(Datum text, void* context);
void run_on_shards(Oid table, const char* sql, TakeText take, void* context);
