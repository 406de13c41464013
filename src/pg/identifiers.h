#pragma once

#include "access/attnum.h"

// Whether a relation's column comes, through any views, from a one-column primary key or from an
// identity or serial column.
bool is_identifier(Oid relation, AttrNumber column);
