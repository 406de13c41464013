// The defaults of forests and boosting that follow from the table's size.
#pragma once

#include "core/base/json.hpp"
#include "core/learn/options/options.hpp"

namespace dt {

// An object of options, which is empty for any other algorithm.
Json ensemble_defaults(Algorithm algorithm, const Json& given, TableSize size);

} // namespace dt
