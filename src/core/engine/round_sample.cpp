#include "core/engine/round_sample.hpp"

#include <numeric>

namespace dt {

RoundSample::RoundSample(const Schema& schema, const Options& options, const RowDraws& draws)
    : training(schema.rows), subsample_(options.subsample), draws_(draws) {
    std::iota(training.begin(), training.end(), 0);
    if (options.early_stopping > 0) {
        hold_out(options.validation_fraction, schema.large);
    }
    take_all();
}

void RoundSample::draw(std::size_t round) {
    if (subsample_ == 1) {
        return;
    }
    drawn.clear();
    others = validation;
    for (const Row row : training) {
        (draws_.fraction(row, round) < subsample_ ? drawn : others).push_back(row);
    }
}

// A small table gives up exactly its share. In a large one each row draws for itself, so that its
// parts need not know of each other.
void RoundSample::hold_out(double share, bool is_large) {
    const std::size_t rows = training.size();
    const auto draw_of = [&](Row row) { return draws_.fraction(row, UINT64_MAX); };
    double bound = share;
    if (!is_large && rows > 1) {
        const auto count = static_cast<std::ptrdiff_t>(
            std::clamp<std::size_t>(std::llround(share * static_cast<double>(rows)), 1, rows - 1));
        std::ranges::nth_element(training, training.begin() + count, {}, draw_of);
        bound = draw_of(training[count]);
    }
    training.clear();
    for (Row row = 0; row < rows; ++row) {
        (draw_of(row) < bound ? validation : training).push_back(row);
    }
}

} // namespace dt
