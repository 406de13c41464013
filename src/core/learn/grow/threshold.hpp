// Where between two values a cut is put.
#pragma once

#include "core/learn/grow/candidate.hpp"
#include "core/learn/options/options.hpp"

namespace dt {

// Ends the test's last branch at the cut, and gives the next branch the rest.
void add_threshold(Test& test, const Domain& domain, ThresholdRule rule, Cut cut);

} // namespace dt
