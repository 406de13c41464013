#pragma once

#include "pg/source.h"

// Pushes the columns that the study wants, of every row of the source, into the study.
void scan_source(const Source* source, dt_study* study);
