// Notices for a table on which a held-out score is likely to mislead.
#pragma once

#include "core/base/result_set.hpp"
#include "core/base/workers.hpp"
#include "core/data/dataset.hpp"

namespace dt {

// It looks for a feature that names entities, for repeated rows, and for a feature that gives the
// target away. Weights play no part.
void advise_on_leaks(const Dataset& data, Workers& workers, std::vector<Notice>& notices);

} // namespace dt
