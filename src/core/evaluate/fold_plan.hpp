// Which rows each fold of a cross-validation trains on, and which it scores.
#pragma once

#include "core/data/blocked_folds.hpp"
#include "core/evaluate/saved_rows.hpp"

namespace dt {

class FoldPlan {
public:
    // Throws if the rows have too few groups or times for so many folds.
    FoldPlan(const SavedRows& rows, std::size_t folds, std::uint64_t seed, Workers& workers);

    [[nodiscard]] Buffer<Side> sides(std::size_t fold) const;

private:
    Dataset blocks_;
    std::optional<BlockedFolds> blocked_;
    Buffer<std::uint32_t> fold_of_row_; // It is filled where there are no groups or times.
};

} // namespace dt
