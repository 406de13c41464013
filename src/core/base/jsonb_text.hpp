// Converts between JSON text and jsonb, so that one reader serves a model in either form.
#pragma once

#include <string>
#include <string_view>

#include "core/base/error.hpp"
#include "core/base/jsonb.hpp"

namespace dt {

// Both throw their faults as parse_json does.

// Returns the bytes of a container. A scalar becomes an array of that one item, as in PostgreSQL.
std::string jsonb_of_text(std::string_view text, Fault fault, std::string_view context);

std::string text_of_jsonb(Jsonb value, Fault fault, std::string_view context);

} // namespace dt
