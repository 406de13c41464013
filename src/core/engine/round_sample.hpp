// Which rows a round of boosting learns from, of a table or of a part of one.
#pragma once

#include "core/engine/row_draws.hpp"
#include "core/options/options.hpp"

namespace dt {

class RoundSample {
public:
    // `draws` are used only under subsample or early_stopping, and must outlive it.
    RoundSample(const Schema& schema, const Options& options, const RowDraws& draws);

    void draw(std::size_t round);

    // A round that would draw no row takes all the training rows instead.
    void take_all() {
        drawn = training;
        others = validation;
    }

    Buffer<Row> training;
    Buffer<Row> validation; // Early stopping holds these out of every round.
    Buffer<Row> drawn;      // The round learns from these training rows.
    Buffer<Row> others;     // These are all the rows that are not drawn.

private:
    void hold_out(double share, bool is_large);

    double subsample_;
    const RowDraws& draws_;
};

} // namespace dt
