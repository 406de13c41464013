// An isolation forest (Liu, Ting and Zhou): random splits set a strange row apart sooner.
//
// The anomaly score is 2 to the power of minus the mean path length over the usual one. Each leaf
// holds its tree's part of that exponent, so the model is a sum of trees under a log link.
#pragma once

#include "core/base/workers.hpp"
#include "core/data/dataset.hpp"
#include "core/options/options.hpp"

namespace dt {

// The table has no target. The model has its summaries.
Model learn_isolation(const Dataset& data, const Options& options, Workers& workers);

} // namespace dt
