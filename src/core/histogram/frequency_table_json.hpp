// The JSON forms of class counts and frequency tables; see docs/model-format.md.
#pragma once

#include <string>
#include <string_view>

#include "core/histogram/frequency_table.hpp"

namespace dt {

std::string write_frequency_table(const FrequencyTable& table);
FrequencyTable read_frequency_table(std::string_view json);

} // namespace dt
