#include "core/engine/round_sample.hpp"
#include "core/engine/hold_out.hpp"

#include <numeric>

namespace dt {

RoundSample::RoundSample(const Dataset& data, const Options& options, const RowDraws& draws)
    : judges_training_(options.early_stopping == 0 && !data.numbers.empty() &&
                       std::ranges::any_of(data.schema.domains, &Domain::has_many_categories)),
      subsample_(options.subsample), run_(options.run), draws_(draws) {
    const Buffer<std::uint8_t> is_held_out =
        options.early_stopping > 0 ? hold_out(data, draws, options.validation_fraction, options.run)
                                   : Buffer<std::uint8_t>(data.schema.rows, 0);
    training.reserve(data.schema.rows);
    for (Row row = 0; row < data.schema.rows; ++row) {
        (is_held_out[row] != 0 ? validation : training).push_back(row);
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
        (draws_.fraction(row, run_ << 32 | round) < subsample_ ? drawn : others).push_back(row);
    }
}

} // namespace dt
