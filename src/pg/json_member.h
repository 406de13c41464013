// A JSON row has a container as to_jsonb writes it. These give it a type again.
#pragma once

#include "utils/jsonb.h"

#include "abi/accessor.h"

Oid type_for_json_member(dt_container container);
// The member must not be null.
Datum datum_for_json_member(dt_container container, const char* column, JsonbValue* member);
