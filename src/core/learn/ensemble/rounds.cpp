#include "core/learn/ensemble/rounds.hpp"

#include <numeric>

namespace dt {

void check_hold_out(const Options& options, std::uint64_t training_rows, std::uint64_t all_rows) {
    if (all_rows < 2 && options.early_stopping > 0) {
        throw Error(Fault::NoData, "early stopping needs more than one row",
                    "Leave out the option \"early_stopping\".");
    }
    if (training_rows == 0 || (training_rows == all_rows && options.early_stopping > 0)) {
        throw Error(Fault::NoData,
                    concat("option \"validation_fraction\" holds out ", all_rows - training_rows,
                           " of ", all_rows, " rows"),
                    "Bring it closer to 0.1.");
    }
}

Rounds::Rounds(const Schema& schema, const Options& options, RowDraws draws)
    : training(schema.rows), subsample_(options.subsample), draws_(std::move(draws)) {
    std::iota(training.begin(), training.end(), 0);
    if (options.early_stopping > 0) {
        hold_out(options.validation_fraction, schema.large);
    }
    take_all();
}

void Rounds::draw(std::size_t round) {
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
void Rounds::hold_out(double share, bool is_large) {
    const std::size_t rows = training.size();
    const auto luck = [&](Row row) { return draws_.fraction(row, UINT64_MAX); };
    double bound = share;
    if (!is_large && rows > 1) {
        const auto count = static_cast<std::ptrdiff_t>(
            std::clamp<std::size_t>(std::llround(share * static_cast<double>(rows)), 1, rows - 1));
        std::ranges::nth_element(training, training.begin() + count, {}, luck);
        bound = luck(training[count]);
    }
    training.clear();
    for (Row row = 0; row < rows; ++row) {
        (luck(row) < bound ? validation : training).push_back(row);
    }
}

} // namespace dt
