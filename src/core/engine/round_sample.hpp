// Which rows a round of boosting learns from, of a table or of a part of one.
#pragma once

#include "core/engine/row_draws.hpp"
#include "core/options/options.hpp"

namespace dt {

class RoundSample {
public:
    // `draws` are used only under subsample or early_stopping, and must outlive it.
    RoundSample(const Dataset& data, const Options& options, const RowDraws& draws);

    void draw(std::size_t round);

    // A round that would draw no row takes all the training rows instead.
    void take_all() {
        drawn = training;
        others = outside_;
    }

    // The loss is measured on these rows after each round. Without early stopping only the search
    // among many categories needs it, as the noise of a numeric target.
    [[nodiscard]] std::span<const Row> judged() const {
        return judges_training_ ? training : validation;
    }

    Buffer<Row> training;
    Buffer<Row> validation; // Early stopping holds these out of every round.
    Buffer<Row> drawn;      // The round learns from these training rows.
    Buffer<Row> others;     // These are all the rows that are not drawn.

private:
    Buffer<Row> outside_; // These are all the rows that are not for training.
    bool judges_training_;
    double subsample_;
    std::uint64_t run_;
    const RowDraws& draws_;
};

} // namespace dt
