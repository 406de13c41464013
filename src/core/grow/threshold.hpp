// Places a threshold between two values.
#pragma once

#include "core/grow/candidate.hpp"
#include "core/options/options.hpp"

namespace dt {

// Ends the split's last branch at the cut, and gives the next branch the rest.
void add_threshold(Split& split, const Domain& domain, ThresholdRule rule, Cut cut);

} // namespace dt
