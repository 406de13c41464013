// Serves the requests of a hosted training: scans, passes and temporary files.
#pragma once

#include "pg/pass_query.h"
#include "pg/scan.h"

typedef struct Hosting {
    Reading reading;
    PassQuery passes;
    List* files;
} Hosting;

// Tells the job how its source can be reached, and the user why shards will not count.
Hosting start_hosting(const Source* source, dt_job* job);

// Does nothing unless a request is open.
void serve_request(Hosting* hosting);

// This is not needed after an error, since the abort removes the files.
void end_hosting(Hosting* hosting);
