// The branches of a tree as conditions that stand on their own.
#pragma once

#include "core/model/model.hpp"

namespace dt {

// Returns the known values that lead to a node, or nothing if only unknown values do.
std::optional<Condition> branch_condition(const Model& model, const Tree& tree, NodeId id);

// Narrows `condition` to the values that also meet `other`, which is on the same feature.
void intersect(Condition& condition, const Condition& other);

// The categories that the node's children list, ascending.
std::vector<std::uint32_t> listed_categories(const Tree& tree, const Node& node);

// The feature's categories other than these, which must be ascending.
std::vector<std::uint32_t> other_categories(const Feature& feature,
                                            std::span<const std::uint32_t> categories);

} // namespace dt
