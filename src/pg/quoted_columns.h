// A model's columns as SQL must write them.
#pragma once

#include "abi/model.h"

dt_strings quoted_columns(const dt_model* model);
