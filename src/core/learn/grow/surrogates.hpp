// CART's surrogates: tests on other features that send rows as a node's own test does.
#pragma once

#include <span>

#include "core/learn/grow/policy.hpp"
#include "core/learn/table_source.hpp"

namespace dt {

// The few that agree most with the two-way `test`, of those that beat following its majority.
std::vector<Test> find_surrogates(TableSource& source, NodeId node, const Test& test,
                                  std::span<const FeatureId> features, const Policy& policy,
                                  std::size_t worker);

} // namespace dt
