// The JSON forms of class counts and frequency tables; see docs/model-format.md.
#pragma once

#include <string>
#include <string_view>

#include "core/frequency/tally.hpp"

namespace dt {

std::string write_tally(const Tally& tally);
Tally read_tally(std::string_view json);

} // namespace dt
