#pragma once

#include "nodes/primnodes.h"

// Whether a query's column comes, through any views, from a one-column primary key or from an
// identity or serial column.
bool is_identifier(const TargetEntry* column);
