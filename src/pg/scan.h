#pragma once

#include "pg/source.h"

// Pushes the columns that the study wants, of every row of the source, into the study,
// which `owner` owns.
void scan_source(const Source* source, dt_study* study, MemoryContext owner);
