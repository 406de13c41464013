// Which rows a round of boosting learns from, of a table or of a part of one.
#pragma once

#include "core/learn/ensemble/sampling.hpp"

namespace dt {

inline bool draws_rows(const Options& options) {
    return options.subsample < 1 || options.early_stopping > 0;
}

// Throws if early stopping has left either side without rows.
void check_hold_out(const Options& options, std::uint64_t training_rows, std::uint64_t all_rows);

class Rounds {
public:
    // `draws` are needed where draws_rows() says so.
    Rounds(const Schema& schema, const Options& options, RowDraws draws);

    void draw(std::size_t round);

    // For a round that would get no row.
    void take_all() {
        drawn = training;
        others = validation;
    }

    Buffer<Row> training;
    Buffer<Row> validation;
    Buffer<Row> drawn;
    Buffer<Row> others;

private:
    void hold_out(double share, bool is_large);

    double subsample_;
    RowDraws draws_;
};

} // namespace dt
