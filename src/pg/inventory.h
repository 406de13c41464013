// Lists what a container holds, as the items of core/data/inventory.hpp.
#pragma once

#include "lib/stringinfo.h"

#include "pg/container.h"

void append_inventory(ContainerType* type, Datum datum, StringInfo items);
