#include "core/engine/round_sample.hpp"
#include "core/engine/hold_out.hpp"

#include <numeric>

namespace dt {

RoundSample::RoundSample(const Dataset& data, const Options& options, const RowDraws& draws)
    : judges_training_(options.early_stopping == 0 && !data.numbers.empty() &&
                       std::ranges::any_of(data.schema.domains, &Domain::has_many_categories)),
      subsample_(options.subsample), run_(options.run), draws_(draws) {
    const Buffer<Side> sides = options.early_stopping > 0
                                   ? hold_out(data, draws, options.validation_fraction, options.run)
                                   : Buffer<Side>(data.schema.rows, Side::Training);
    training.reserve(data.schema.rows);
    for (Row row = 0; row < data.schema.rows; ++row) {
        (sides[row] == Side::Training ? training : outside_).push_back(row);
        if (sides[row] == Side::HeldOut) {
            validation.push_back(row);
        }
    }
    take_all();
}

void RoundSample::draw(std::size_t round) {
    if (subsample_ == 1) {
        return;
    }
    // Each row is written to both lists, since a branch on its draw could not be predicted.
    drawn.resize(training.size());
    others.resize(outside_.size() + training.size());
    Row* next_drawn = drawn.data();
    Row* next_other = std::ranges::copy(outside_, others.data()).out;
    for (const Row row : training) {
        const bool is_drawn = draws_.fraction(row, run_ << 32 | round) < subsample_;
        *next_drawn = *next_other = row;
        next_drawn += static_cast<int>(is_drawn);
        next_other += static_cast<int>(!is_drawn);
    }
    drawn.resize(next_drawn - drawn.data());
    others.resize(next_other - others.data());
}

} // namespace dt
