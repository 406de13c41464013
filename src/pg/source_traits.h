// What a source's query says about where its rows are, and whether they can be read again.
#pragma once

#include "nodes/parsenodes.h"

typedef struct SourceTraits {
    bool has_shards;    // it reads a table of postgres_fdw or one that Citus has distributed
    bool is_repeatable; // under one snapshot it gives the same rows each time, all from this server
} SourceTraits;

SourceTraits traits_of(Query* select);

// Whether it only filters one table and computes columns, the same on any server.
bool is_plain_selection(Query* select);

// The partitions that a plain selection reads, locked. Not for Citus.
List* tables_scanned_by(const Query* selection);

bool is_postgres_fdw_table(Oid table);

// 0 unless Citus has distributed it. SPI must be connected.
int citus_shards(Oid table);
