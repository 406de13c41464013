// Chooses which of a container's paths, elements and positions become features.
#pragma once

#include "core/base/result_set.hpp"
#include "core/data/inventory.hpp"
#include "core/data/roles.hpp"

namespace dt {

// Returns them as further columns of the source, in an order that follows from their names.
std::vector<SourceColumn> inner_features(const Inventory& inventory, Type element_type,
                                         const Association& association,
                                         std::vector<Notice>& notices);

} // namespace dt
