// A model's JSON form; see docs/model-format.md.
#pragma once

#include <string>
#include <string_view>

#include "core/base/workers.hpp"
#include "core/model/model.hpp"

namespace dt {

// Writes each tree on a line of its own.
std::string write_model(const Model& model, const Workers& workers = Workers(1));

// Whatever this returns is safe to predict with and to render.
Model read_model(std::string_view json);

} // namespace dt
