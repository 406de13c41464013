// Scores splits from class-frequency tables, for the SQL functions and the trainer alike.
#pragma once

#include <vector>

#include "core/frequency/impurity.hpp"
#include "core/frequency/table.hpp"

namespace dt {

enum class Impurity : std::uint8_t { Entropy, Gini };

// A table with the totals that scoring needs.
struct SplitTable {
    Cells known;
    Cells unknown;
    Cells known_sums;
    Amount known_weight = 0;
    Amount total_weight = 0;
};

struct SplitScore {
    double gain = 0;       // on the known values, times their share of the weight
    double split_info = 0; // with the unknown values as one more branch

    [[nodiscard]] double gain_ratio() const { return split_info > 0 ? gain / split_info : 0; }
};

// Anything smaller is rounding error.
constexpr double least_gain = 1e-13;

// The two sides of a cut as it moves through a table. Everything starts on the high side.
template <class Terms>
class ClassSweep {
public:
    struct Class {
        Amount low;
        Amount high;
        Term terms_low;
        Term terms_high;
    };

    ClassSweep(Terms terms, Class* classes, Cells sums) : terms_(terms), classes_(classes) {
        for (const Cell& cell : sums) {
            classes_[cell.slot] = {0, cell.amount, 0, terms_.term(cell.amount)};
            high_weight_ += cell.amount;
            terms_high_ += classes_[cell.slot].terms_high;
        }
        whole_cost_ = terms_.cost(high_weight_, terms_high_);
    }

    void move_low(const Cell& cell) {
        Class& moved = classes_[cell.slot];
        moved.low += cell.amount;
        moved.high -= cell.amount;
        low_weight_ += cell.amount;
        high_weight_ -= cell.amount;
        const Term low = terms_.term(moved.low);
        const Term high = terms_.term(moved.high);
        terms_low_ += low - std::exchange(moved.terms_low, low);
        terms_high_ += high - std::exchange(moved.terms_high, high);
    }

    [[nodiscard]] Amount low_weight() const { return low_weight_; }
    [[nodiscard]] Amount high_weight() const { return high_weight_; }

    // The cost that the cut removes. Neither side may be empty.
    [[nodiscard]] double saving() const {
        return whole_cost_ -
               (terms_.cost(low_weight_, terms_low_) + terms_.cost(high_weight_, terms_high_));
    }

private:
    Terms terms_;
    Class* classes_;
    Amount low_weight_ = 0;
    Amount high_weight_ = 0;
    Term terms_low_ = 0;
    Term terms_high_ = 0;
    double whole_cost_ = 0;
};

// Calls visit(below, above) between each two neighbouring values, with the sweep at that cut.
template <class Sweep, class Visit>
void for_each_cut(Cells known, Sweep& sweep, Visit visit) {
    for (std::size_t i = 0; i + 1 < known.size(); ++i) {
        sweep.move_low(known[i]);
        if (known[i].value != known[i + 1].value) {
            visit(known[i].value, known[i + 1].value);
        }
    }
}

// Holds scratch space, so each thread needs its own.
class Scorer {
public:
    Scorer(Impurity impurity, FixedPoint unit, std::size_t slots)
        : impurity_(impurity), unit_(unit), slots_(slots) {}

    [[nodiscard]] FixedPoint unit() const { return unit_; }
    [[nodiscard]] Amount weight(Cells cells) const;

    // `sums` are the totals of the whole table. The result lasts until the next call.
    SplitTable prepare(Cells table, Cells sums);

    // Of one group of rows, given as cells of different slots.
    [[nodiscard]] double cost(Cells group) const;
    [[nodiscard]] double impurity(Cells group) const;

    [[nodiscard]] double gain(double saving, Amount total_weight) const {
        const double gain = saving / unit_.real(total_weight);
        return gain < least_gain ? 0 : gain;
    }

    // Of the split with a branch for each value.
    [[nodiscard]] SplitScore score(const SplitTable& table) const;

    // Of a split into two branches; the rest of `total_weight` is unknown.
    [[nodiscard]] SplitScore score(double saving, Amount low, Amount high,
                                   Amount total_weight) const;

    // Calls body(sweep) with a sweep over rows that have these sums, of a type that suits the
    // impurity. Only one sweep may be in use at a time.
    template <class Body>
    void sweep(Cells sums, Body body) {
        if (impurity_ == Impurity::Entropy) {
            sweep_classes(entropy_classes_, sums, body);
        } else {
            sweep_classes(gini_classes_, sums, body);
        }
    }

private:
    template <class Terms>
    struct Scratch {
        std::vector<typename ClassSweep<Terms>::Class> classes;
    };

    template <class Terms, class Body>
    void sweep_classes(Scratch<Terms>& scratch, Cells sums, Body& body) {
        scratch.classes.resize(slots_);
        ClassSweep<Terms> sweep(Terms(unit_, weight(sums)), scratch.classes.data(), sums);
        body(sweep);
    }

    Impurity impurity_;
    FixedPoint unit_;
    std::size_t slots_;
    Sums known_sums_;
    Scratch<EntropyTerms> entropy_classes_;
    Scratch<GiniTerms> gini_classes_;
};

} // namespace dt
