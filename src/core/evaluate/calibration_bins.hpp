// Predicted probabilities beside what happened, in bins of equal width.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

namespace dt {

class CalibrationBins {
public:
    // These are weighted sums.
    struct Bin {
        long double weight = 0;
        long double predicted = 0;
        long double actual = 0;
    };

    explicit CalibrationBins(std::size_t count) : bins_(count) {
        for (std::size_t edge = 1; edge < count; ++edge) {
            edges_.push_back(static_cast<double>(edge) * (1 / static_cast<double>(count)));
        }
    }

    void add(double probability, bool is_actual, double weight) {
        Bin& bin = bins_[std::ranges::lower_bound(edges_, probability) - edges_.begin()];
        bin.weight += weight;
        bin.predicted += static_cast<long double>(weight) * probability;
        bin.actual += is_actual ? weight : 0;
    }

    [[nodiscard]] std::span<const Bin> bins() const { return bins_; }

private:
    std::vector<double> edges_; // between the bins
    std::vector<Bin> bins_;
};

} // namespace dt
