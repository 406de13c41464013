// The rows of the function `features`.
#pragma once

#include "core/base/result_set.hpp"
#include "core/model/model.hpp"

namespace dt {

ResultSet list_features(const Model& model);

} // namespace dt
