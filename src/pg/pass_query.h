// The SQL that runs one pass of a training where the rows are.
#pragma once

#include "abi/host.h"
#include "pg/source.h"

typedef struct PassQuery {
    dt_access_kind kind;
    List* columns; // the SQL of each one that the job wants
    List* tables;  // what follows FROM, for each part of the source; for Citus, %s is a shard

    // Only a query for shards uses these.
    List* names;                // of the columns
    const char* varying_column; // one that is not a constant
    const char* condition;
    Oid distributed; // for Citus
} PassQuery;

// Gives the answers to the job.
void run_pass(const PassQuery* query, const dt_host_request* pass, dt_job* job);

// The plan for all columns of some of the tables, with no request. Not for Citus.
const Plan* plan_of_pass(const PassQuery* query, const List* tables);

// Runs a query that gives one text on each shard of a Citus table, and calls `take` with each.
typedef void (*TakeText)(Datum text, void* context);
void run_on_shards(Oid table, const char* sql, TakeText take, void* context);
