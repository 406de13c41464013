// A sweep holds the two sides of a cut as it moves through a histogram. Everything starts on the
// high side, and moving a negative amount moves it back.
//
// Sides have a weight, which scores see, and rows, which limits such as min_leaf see. The two
// differ only where class weights or costs apply.
#pragma once

#include <utility>

#include "core/histogram/impurity.hpp"
#include "core/histogram/layout.hpp"

namespace dt {

struct ClassSides {
    Amount low;
    Amount high;
    Term terms_low;
    Term terms_high;
};

// `rows_per_weight` is null, or has the inverse of each class weight.
inline Amount rows_in(const Entry& entry, const double* rows_per_weight) {
    return rows_per_weight == nullptr
               ? entry.amount
               : std::llround(static_cast<double>(entry.amount) * rows_per_weight[entry.statistic]);
}

template <class Terms>
class ClassSweep {
public:
    ClassSweep(Terms terms, ClassSides* classes, Entries sums, const double* rows_per_weight)
        : terms_(terms), classes_(classes), rows_per_weight_(rows_per_weight) {
        for (const Entry& entry : sums) {
            classes_[entry.statistic] = {0, entry.amount, 0, terms_.term(entry.amount)};
            weight_ += entry.amount;
            rows_ += rows_in(entry, rows_per_weight_);
            terms_high_ += classes_[entry.statistic].terms_high;
        }
        whole_cost_ = terms_.cost(weight_, terms_high_);
    }

    // Left to itself the compiler makes this a call, which costs a tree a twentieth of its time.
    [[gnu::always_inline]] void move_low(const Entry& entry) {
        ClassSides& moved = classes_[entry.statistic];
        moved.low += entry.amount;
        moved.high -= entry.amount;
        low_weight_ += entry.amount;
        low_rows_ += rows_in(entry, rows_per_weight_);
        const Term low = terms_.term(moved.low);
        const Term high = terms_.term(moved.high);
        terms_low_ += low - std::exchange(moved.terms_low, low);
        terms_high_ += high - std::exchange(moved.terms_high, high);
    }

    [[nodiscard]] Amount low_weight() const { return low_weight_; }
    [[nodiscard]] Amount high_weight() const { return weight_ - low_weight_; }
    [[nodiscard]] Amount low_rows() const { return low_rows_; }
    [[nodiscard]] Amount high_rows() const { return rows_ - low_rows_; }

    // It is positive if the second of two classes is commoner on the high side.
    [[nodiscard]] double rise() const {
        return static_cast<double>(classes_[1].high) / static_cast<double>(high_weight()) -
               static_cast<double>(classes_[1].low) / static_cast<double>(low_weight_);
    }

    // The cost that the cut removes. Neither side may be empty.
    [[nodiscard]] double saving() const {
        return whole_cost_ -
               (terms_.cost(low_weight_, terms_low_) + terms_.cost(high_weight(), terms_high_));
    }

private:
    Terms terms_;
    ClassSides* classes_;
    const double* rows_per_weight_;
    Amount weight_ = 0;
    Amount rows_ = 0;
    Amount low_weight_ = 0;
    Amount low_rows_ = 0;
    Term terms_low_ = 0;
    Term terms_high_ = 0;
    double whole_cost_ = 0;
};

// The cost of a group of numbers is their squared error.
class MomentSweep {
public:
    MomentSweep(Entries sums, FixedPoint weight_unit, FixedPoint sum_unit)
        : weight_(amount_in(sums, weight_statistic)), sum_(amount_in(sums, sum_statistic)),
          scale_(sum_unit.real(1) * sum_unit.real(1) / weight_unit.real(1) /
                 static_cast<double>(weight_)) {}

    void move_low(const Entry& entry) {
        low_weight_ += entry.statistic == weight_statistic ? entry.amount : 0;
        low_sum_ += entry.statistic == sum_statistic ? entry.amount : 0;
    }

    [[nodiscard]] Amount low_weight() const { return low_weight_; }
    [[nodiscard]] Amount high_weight() const { return weight_ - low_weight_; }
    [[nodiscard]] Amount low_rows() const { return low_weight(); }
    [[nodiscard]] Amount high_rows() const { return high_weight(); }

    [[nodiscard]] double rise() const {
        return static_cast<double>(sum_ - low_sum_) / static_cast<double>(high_weight()) -
               static_cast<double>(low_sum_) / static_cast<double>(low_weight_);
    }

    // This uses the difference of the means, which loses no digits however far they lie from zero.
    [[nodiscard]] double saving() const {
        const double gap = rise();
        return static_cast<double>(low_weight_) * static_cast<double>(high_weight()) * (gap * gap) *
               scale_;
    }

protected:
    Amount weight_;
    Amount sum_;
    double scale_;
    Amount low_weight_ = 0;
    Amount low_sum_ = 0;
};

// Turns the sums of a scaled target back into rates, whose cost is their Poisson deviance. Like a
// squared error, that is divided by the square of the target's spread.
struct Rates {
    FixedPoint weight_unit;
    FixedPoint sum_unit;
    double centre = 0;
    double spread = 1;

    [[nodiscard]] double of(Amount weight, Amount sum) const {
        return std::max(0.0, centre + spread * sum_unit.real(sum) / weight_unit.real(weight));
    }

    // Returns what a group saves by having its own rate in place of `common`.
    [[nodiscard]] double saving(Amount weight, Amount sum, double common) const {
        return common > 0 ? weight_unit.real(weight) * poisson_deviance(of(weight, sum), common) /
                                spread / spread
                          : 0;
    }
};

class RateSweep : public MomentSweep {
public:
    RateSweep(Entries sums, const Rates& rates)
        : MomentSweep(sums, rates.weight_unit, rates.sum_unit), rates_(rates),
          common_(rates.of(weight_, sum_)) {}

    [[nodiscard]] double saving() const {
        return rates_.saving(low_weight_, low_sum_, common_) +
               rates_.saving(high_weight(), sum_ - low_sum_, common_);
    }

private:
    Rates rates_;
    double common_;
};

// Calls visit(below, above) between each two neighbouring values, with the sweep at that cut.
template <class Sweep, class Visit>
void for_each_cut(Entries entries, Sweep& sweep, Visit visit) {
    for (std::size_t i = 0; i + 1 < entries.size(); ++i) {
        sweep.move_low(entries[i]);
        if (entries[i].value != entries[i + 1].value) {
            visit(entries[i].value, entries[i + 1].value);
        }
    }
}

} // namespace dt
