// A model's JSON form; see docs/model-format.md.
#pragma once

#include <string>
#include <string_view>

#include "core/model/model.hpp"

namespace dt {

std::string write_model(const Model& model);

// Whatever this returns is safe to predict with and to render.
Model read_model(std::string_view json);

} // namespace dt
