// The options class_weight and costs, which can be settled only once the classes are known.
#pragma once

#include <span>

#include "core/learn/options/options.hpp"
#include "core/model/decision.hpp"

namespace dt {

// `weights` are the training weights of all its classes. Throws if an option names another class.
Decision decision_for(const Options& options, const Target& target,
                      std::span<const ClassWeight> weights);

} // namespace dt
