// A study's threads use memory that an abort frees, so they must end first.
#pragma once

#include "abi/study.h"

// Calls `work`, and joins the study's threads however that ends: by ERROR and FATAL too.
void with_threads(dt_study* study, void (*work)(void* argument), void* argument);
