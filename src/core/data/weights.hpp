// Row weights: checking them, and turning them into amounts.
#pragma once

#include <optional>
#include <string_view>

#include "core/data/dataset.hpp"
#include "core/data/segments.hpp"

namespace dt {

// Throws unless the weight is a finite number from 0 up to the limit. `subject` names it.
void check_weight(std::optional<double> weight, std::string_view subject);

// Weights that average under 1 are scaled to average 1. Times their exposures, whose unit must not
// matter, they are scaled to the total that they have without. By default every row amounts to 1.
struct WeightScale {
    double heaviest = 1;
    double of_heaviest = 0; // what the heaviest is scaled to; 0 without scaling
    FixedPoint unit;

    [[nodiscard]] double given_per_scaled() const {
        return of_heaviest > 0 ? heaviest / of_heaviest : 1;
    }

    [[nodiscard]] Amount amount(double weight) const {
        weight = std::min(weight, heaviest);
        return std::max<Amount>(
            1, unit.amount(of_heaviest > 0 ? weight / heaviest * of_heaviest : weight));
    }

    template <class Wire>
    void fields(Wire& wire) {
        wire(heaviest, of_heaviest, unit);
    }
};

// `relative` is the sum of the weights as a multiple of the heaviest, which keeps the tiniest from
// underflowing.
WeightScale scale_weights(std::uint64_t rows, double heaviest, double relative,
                          std::optional<double> without_exposure = {});

// Gives `data`, whose schema must have its row count, these positive weights, or 1 for every row
// if there are none.
void set_weights(Segments<double> weights, Dataset& data,
                 std::optional<double> without_exposure = {});

} // namespace dt
