// Folds for cross-validation.
#pragma once

#include "core/evaluate/saved_rows.hpp"

namespace dt {

// Each row's fold. The folds' sizes differ by one row at most, and so do their counts of each
// class, or of each tenth of a numeric target.
Buffer<std::uint32_t> stratified_folds(const SavedRows& rows, std::size_t folds, std::uint64_t seed,
                                       const Workers& workers);

} // namespace dt
