// Keeps a few extreme values of a numeric target from drowning the rest.
//
// Under the squared error one wild value can outweigh a whole table, so that no split seems to
// help. Giving all the rows of a tail their common mean removes that noise, and keeps the total.
#pragma once

#include "core/base/error.hpp"
#include "core/base/workers.hpp"
#include "core/data/dataset.hpp"

namespace dt {

// Returns nothing if the tails are light, or if the features predict how far out a row lies. The
// result refers to `data`.
std::optional<Dataset> with_pooled_tails(const Dataset& data, std::uint64_t seed, Workers& workers,
                                         std::vector<Notice>& notices);

} // namespace dt
