// CART's surrogates: splits on other features that send rows as a node's own split does.
#pragma once

#include <span>

#include "core/grow/histogram_source.hpp"
#include "core/grow/policy.hpp"

namespace dt {

// Returns the few that agree most with the two-way `split`. Each beats following the majority.
std::vector<Split> find_surrogates(HistogramSource& source, NodeId node, const Split& split,
                                   std::span<const FeatureId> features, const Policy& policy,
                                   std::size_t worker);

} // namespace dt
