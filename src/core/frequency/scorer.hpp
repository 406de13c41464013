// Scores splits from class-frequency tables, for the SQL functions and the trainer alike.
#pragma once

#include <optional>
#include <vector>

#include "core/frequency/newton.hpp"
#include "core/frequency/sweep.hpp"

namespace dt {

enum class Impurity : std::uint8_t { Entropy, Gini, Variance };

// A table with the totals that scoring needs.
struct SplitTable {
    Cells known;
    Cells unknown;
    Cells known_sums;
    Cells sums;
    Amount known_weight = 0;
    Amount total_weight = 0;

    // The same table with the unknown taken for a value like any other.
    [[nodiscard]] SplitTable with_unknown_as_value() const {
        return {{known.data(), known.size() + unknown.size()},
                {},
                sums,
                sums,
                total_weight,
                total_weight};
    }
};

struct SplitScore {
    double gain = 0;       // on the known values, times their share of the weight
    double split_info = 0; // with the unknown values as one more branch

    [[nodiscard]] double gain_ratio() const { return split_info > 0 ? gain / split_info : 0; }
};

// Holds scratch space, so each thread needs its own.
class Scorer {
public:
    // Each class's weight counts `factors` times over, if there are any.
    Scorer(Impurity impurity, FixedPoint unit, std::size_t classes,
           std::vector<double> factors = {});

    // For moments, by variance.
    Scorer(FixedPoint unit, FixedPoint sum_unit)
        : impurity_(Impurity::Variance), unit_(unit), sum_unit_(sum_unit) {}

    // For gradients, which have sweeps but no costs. Set the terms before each sweep.
    Scorer(FixedPoint unit, const Newton& newton) : Scorer(unit, newton.gradients) {
        newton_ = newton;
    }
    SplitTerms terms;

    [[nodiscard]] FixedPoint unit() const { return unit_; }
    [[nodiscard]] bool is_variance() const { return impurity_ == Impurity::Variance; }

    // Applies the factors to a table and `sums`, its totals. The result lasts until the next call,
    // and the other functions take its cells.
    SplitTable prepare(Cells table, Cells sums);

    [[nodiscard]] Amount weight(Cells cells) const;
    [[nodiscard]] Amount rows(Cells cells) const; // the weight without the factors

    // Of one group of rows, given as cells of different slots. For variance it lacks a constant
    // per row, which cancels between a group and its parts.
    [[nodiscard]] double cost(Cells group) const;
    [[nodiscard]] double impurity(Cells group) const;

    [[nodiscard]] double gain(double saving, Amount total_weight) const {
        constexpr double rounding_error = 1e-13;
        const double gain = saving / unit_.real(total_weight);
        return gain <= (is_variance() ? 0 : rounding_error) ? 0 : gain; // never -0
    }

    // Of the split with a branch for each value.
    [[nodiscard]] SplitScore score(const SplitTable& table) const;

    // The cost that a branch for each value removes, from a table that has not been prepared.
    double saving(Cells table);

    // Of a split into two branches; the rest of `total_weight` is unknown.
    [[nodiscard]] SplitScore score(double saving, Amount low, Amount high,
                                   Amount total_weight) const;

    // Calls body(sweep) with a sweep over rows that have these sums, of a type that suits the
    // impurity. Only one sweep may be in use at a time.
    template <class Body>
    void sweep(Cells sums, Body body) {
        if (impurity_ == Impurity::Entropy) {
            ClassSweep sweep(EntropyTerms(unit_, weight(sums)), sides_.data(), sums,
                             rows_per_weight());
            body(sweep);
        } else if (impurity_ == Impurity::Gini) {
            ClassSweep sweep(GiniTerms(unit_, weight(sums)), sides_.data(), sums,
                             rows_per_weight());
            body(sweep);
        } else if (newton_) {
            GradientSweep sweep(sums, *newton_, terms);
            body(sweep);
        } else {
            MomentSweep sweep(sums, unit_, sum_unit_);
            body(sweep);
        }
    }

private:
    void steer(Cells& table, Cells& sums);
    [[nodiscard]] const double* rows_per_weight() const {
        return inverse_factors_.empty() ? nullptr : inverse_factors_.data();
    }

    Impurity impurity_;
    FixedPoint unit_;
    FixedPoint sum_unit_;
    std::optional<Newton> newton_;
    std::vector<double> factors_;
    std::vector<double> inverse_factors_;

    double mean_ = 0; // of the prepared table
    Table steered_;
    Sums steered_sums_;
    Sums unknown_sums_;
    Sums known_sums_;
    std::vector<ClassSides> sides_;
};

} // namespace dt
