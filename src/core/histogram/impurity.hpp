// Entropy and Gini impurity as sums of one term per class.
//
// Moving rows across a cut then changes only their classes' terms, however many classes there
// are. Terms are rounded to integers, so that their sum does not depend on how it was reached.
// A group's "cost" is its weight times its impurity.
#pragma once

#include <cmath>
#include <cstdint>

#include "core/data/amount.hpp"

namespace dt {

using Term = std::int64_t;

class EntropyTerms {
public:
    // The groups to be scored must together weigh at most `total`.
    EntropyTerms(FixedPoint unit, Amount total);

    [[nodiscard]] Term term(Amount amount) const {
        const bool is_tabled = (amount & ~tabled_bits_) == 0;
        const double value =
            is_tabled ? table_[amount >> table_shift_] : x_log_x(unit_.real(amount));
        return static_cast<Term>(value * scale_);
    }
    [[nodiscard]] double cost(Amount weight, Term terms) const {
        return static_cast<double>(term(weight) - terms) * inverse_scale_;
    }

    static double x_log_x(double x) { return x > 0 ? x * std::log2(x) : 0; }

private:
    FixedPoint unit_;
    const double* table_; // x log x of small whole counts
    Amount tabled_bits_ = 0;
    int table_shift_ = 0;
    double scale_;
    double inverse_scale_;
};

class GiniTerms {
public:
    GiniTerms(FixedPoint unit, Amount total);

    [[nodiscard]] Term term(Amount amount) const {
        const auto size = static_cast<double>(amount);
        return static_cast<Term>(size * size * scale_);
    }
    [[nodiscard]] double cost(Amount weight, Term terms) const {
        return static_cast<double>(term(weight) - terms) * cost_scale_ /
               static_cast<double>(weight);
    }

private:
    double scale_;
    double cost_scale_;
};

} // namespace dt
