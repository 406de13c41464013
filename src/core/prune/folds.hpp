// Folds for pruning that do not depend on the order of the rows.
//
// A row's fold follows from a hash of the seed and its values. Identical rows are dealt to the
// folds in turn, and so is each unit of a row's weight, exactly as if it were that many copies.
// Weights with fractions are no copies, and then a row stays in one fold: tested against part of
// itself, it would favour every split. Groups and times overrule all that, and may leave fewer
// folds.
#pragma once

#include <cstdint>

#include "core/base/workers.hpp"
#include "core/data/blocked_folds.hpp"

namespace dt {

class Folds {
public:
    // The table must outlive the folds.
    Folds(const Dataset& data, std::size_t count, std::uint64_t seed, const Workers& workers);

    [[nodiscard]] std::size_t count() const { return count_; }

    struct Part {
        Row row;
        Amount weight;
    };

    // The parts come in the same order however the table's rows are ordered.
    [[nodiscard]] Buffer<Part> inside(std::size_t fold) const;

    // For each row, its weight in the other folds.
    [[nodiscard]] Buffer<Amount> outside(std::size_t fold) const;

private:
    struct Entry {
        std::uint64_t hash;
        Amount weight;
        Row row;
    };

    const Dataset* data_;
    std::optional<BlockedFolds> blocked_;
    std::size_t count_;
    Amount one_;
    bool keeps_rows_whole_;
    Buffer<Entry> entries_; // by hash, then weight
};

} // namespace dt
