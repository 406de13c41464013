// Runs a study from an SQL function's arguments to its result.
#pragma once

#include "abi/study.h"
#include "pg/core_call.h"
#include "pg/source.h"

typedef dt_status (*CreateStudy)(const dt_request* request, dt_study** study);

// Adds the source's columns to `request`, and creates the study in `owner`.
void create_study(const Source* source, dt_request request, CreateStudy create, dt_study** owner);

// Adds the arguments source and target, from `first`, and features, exclude and weight, from
// `features_at`, to `request`; creates the study in `owner`, which is of the current memory
// context; runs it; and sends its notices.
void run_study(FunctionCallInfo fcinfo, int first, int features_at, dt_request request,
               CreateStudy create, dt_study** owner);

// The same for the arguments model and source.
void judge_model(FunctionCallInfo fcinfo, CreateStudy create, dt_study** owner);

// Makes a finished study's result that of a set-returning function, and frees the study.
Datum return_study(FunctionCallInfo fcinfo, dt_study** owner);

// A request with the arguments algorithm and options, if there are any, starting at `first`.
dt_request training_request(FunctionCallInfo fcinfo, int first);

// Runs a study that has all its rows. Sends those of its notices that `sent` does not list yet,
// and adds them to it in `context`.
void finish_study(dt_study* study, List** sent, MemoryContext context);

// Also records the run.
Datum trained_model(const dt_study* study);
