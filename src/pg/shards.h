// Decides whether the shards of a source can do a training's counting.
#pragma once

#include "pg/pass_query.h"

typedef struct Obstacle {
    const char* reason; // NULL if there is none
    const char* hint;
} Obstacle;

#define NO_OBSTACLE ((Obstacle){0})
#define CREATE_HINT "Run CREATE EXTENSION decision_tree there."

// Fills `query` unless there is an obstacle. Throws if the caller may not read the source, or if a
// shard has another version of the extension.
Obstacle plan_for_shards(const Source* source, const dt_job* job, PassQuery* query);

// Its part for each engine, once `query` has the columns and the condition.
Obstacle plan_for_partitions(const Query* select, Oid parent, PassQuery* query);
Obstacle plan_for_citus(Oid table, PassQuery* query);
