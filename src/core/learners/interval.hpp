// Conformal intervals, which are wider where a model is less sure.
//
//   1. Models of the same recipe predict rows that they did not see.
//   2. The size of their misses is learned, first by the prediction and then, on half of those
//   rows,
//      by the features.
//   3. On the other half, the misses are divided by that size. The ends of the range are their
//   quantiles.
#pragma once

#include "core/engine/engine.hpp"

namespace dt {

// `model` was learned from `data` with these options.
Interval learn_interval(const Model& model, const Dataset& data, const Options& options,
                        Workers& workers, std::vector<Notice>& notices);

} // namespace dt
