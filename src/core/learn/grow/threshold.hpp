// Where between two values a cut is put.
#pragma once

#include "core/learn/options/options.hpp"
#include "core/learn/test.hpp"

namespace dt {

// Ends the test's last branch at a cut between the codes `below` and `above`, and gives the next
// branch the rest.
void add_threshold(Test& test, const Domain& domain, ThresholdRule rule, Code below, Code above);

} // namespace dt
