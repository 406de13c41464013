// Runs a job from an SQL function's arguments to its result.
#pragma once

#include "abi/job.h"
#include "pg/core_call.h"
#include "pg/source.h"

typedef dt_status (*CreateJob)(const dt_request* request, dt_job** job);

// Adds the source's columns to `request`, and creates the job in `owner`.
void create_job(const Source* source, dt_request request, CreateJob create, dt_job** owner);

// Adds the arguments source and target, from `first`, and features, exclude and weight, from
// `features_at`, to `request`; creates the job in `owner`, which is of the current memory
// context; runs it; and sends its notices.
void run_job(FunctionCallInfo fcinfo, int first, int features_at, dt_request request,
             CreateJob create, dt_job** owner);

// Does the same for a function whose arguments are a model, perhaps another, and a source.
void judge_model(FunctionCallInfo fcinfo, int source_at, dt_request request, CreateJob create,
                 dt_job** owner);

// Makes a finished job's result that of a set-returning function, and frees the job.
Datum return_job(FunctionCallInfo fcinfo, dt_job** owner);

// A request with the arguments algorithm and options, if there are any, starting at `first`.
dt_request training_request(FunctionCallInfo fcinfo, int first);

// Only an isolation forest's may be NULL.
const char* target_argument(FunctionCallInfo fcinfo, int number, dt_request request);

// Runs a job that has all its rows. Sends those of its notices that `sent` does not list yet,
// and adds them to it in `context`.
void finish_job(dt_job* job, List** sent, MemoryContext context);

// Returns the model as jsonb, and records the run for last_run().
Datum trained_model(const dt_job* job);

// Returns false, and makes none, if the request expands no column.
bool create_survey(const Source* source, dt_request request, dt_job** owner);
