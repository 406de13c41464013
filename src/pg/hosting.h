// Does the chores of a hosted training: scans, passes and temporary files.
#pragma once

#include "pg/pass_query.h"
#include "pg/scan.h"

typedef struct Hosting {
    Reading reading;
    PassQuery passes;
    List* files;
} Hosting;

// Tells the study how its source can be reached, and the user why shards will not count.
Hosting start_hosting(const Source* source, dt_study* study);

// If there is one.
void do_chore(Hosting* hosting);

// An error cleans up by itself.
void end_hosting(Hosting* hosting);
