// Turns what a reader found into a model of ours that predicts the same.
#pragma once

#include <string>

#include "core/foreign/foreign_model.hpp"
#include "core/foreign/import_options.hpp"

namespace dt {

// Returns the model's JSON. It checks all that a file can get wrong, so that a reader need not.
std::string converted_model(ForeignModel foreign, const ImportOptions& options);

// Bytes that are not UTF-8, and NUL, become the replacement character.
std::string as_valid_text(std::string_view bytes);

} // namespace dt
