// Two models' figures on the same rows, and how far their difference would vary between samples.
//
// The standard errors are those of drawing the rows anew, each with its weight.
#pragma once

#include <array>

#include "core/base/memory.hpp"
#include "core/base/workers.hpp"

namespace dt {

struct PairedFigure {
    std::array<double, 2> values;
    double standard_error;
};

// The weighted means of a loss. It keeps no rows.
class PairedMeans {
public:
    void add(std::array<double, 2> losses, double weight);

    [[nodiscard]] PairedFigure means() const;
    [[nodiscard]] PairedFigure roots_of_means() const;

private:
    // This is the standard error of `first` times the first mean, less `second` times the second.
    [[nodiscard]] double standard_error(long double first, long double second) const;

    // The terms are 1, the first loss, and its excess over the second, which stays precise where
    // the models nearly agree.
    using Terms = std::array<long double, 3>;
    std::uint64_t rows_ = 0;
    Terms sums_{};
    std::array<Terms, 3> products_{}; // of the weighted terms
};

// The areas under two ROC curves, with DeLong's standard error. It keeps 32 bytes for each row.
class PairedAucs {
public:
    void add(std::array<double, 2> probabilities, bool is_actual, double weight) {
        rows_.push_back({probabilities, weight, is_actual});
    }
    PairedFigure finish(const Workers& workers);

private:
    struct Scored {
        std::array<double, 2> scores;
        double weight;
        bool is_actual;
    };
    void replace_by_placements(std::size_t model, std::array<double, 2> totals,
                               const Workers& workers);

    Buffer<Scored> rows_;
};

} // namespace dt
