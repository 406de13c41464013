// A tree as nested CASE expressions, in which each subtree appears once.
#pragma once

#include <string>

#include "core/render/sql/routing.hpp"
#include "core/render/view.hpp"

namespace dt {

// The class of the node where the row ends, or NULL if the row is blended.
std::string sql_tree_label(const View& view, const SqlDialect& dialect, const SqlRouting& routing);

// The SQL gives a class's probability, or without a label the predicted number.
std::string sql_tree_estimate(const View& view, const SqlDialect& dialect,
                              const SqlRouting& routing, std::optional<std::uint32_t> label);

} // namespace dt
