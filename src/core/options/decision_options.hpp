// The options class_weight, costs and positive, which can be settled only once the classes are
// known.
#pragma once

#include <span>

#include "core/model/decision.hpp"
#include "core/options/options.hpp"

namespace dt {

// `weights` are the training weights of the classes. Throws if an option names an unknown class.
Decision decision_for(const Options& options, const Target& target,
                      std::span<const ClassWeight> weights);

std::uint32_t positive_class(const Options& options, const Target& target);

} // namespace dt
