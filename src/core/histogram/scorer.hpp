// Scores splits from histograms, for the SQL functions and the trainer alike.
#pragma once

#include <vector>

#include "core/histogram/sweep.hpp"

namespace dt {

enum class Impurity : std::uint8_t { Entropy, Gini, Variance };

// A histogram with the totals that scoring needs.
struct SplitHistogram {
    Entries known;
    Entries unknown;
    Entries known_sums;
    Entries sums;
    Amount known_weight = 0;
    Amount total_weight = 0;

    // Returns the same histogram with the unknown taken for a value like any other.
    [[nodiscard]] SplitHistogram with_unknown_as_value() const {
        const Entries all(known.data(), known.size() + unknown.size());
        return {all, {}, sums, sums, total_weight, total_weight};
    }
};

struct SplitScore {
    double gain = 0;       // on the known values, times their share of the weight
    double split_info = 0; // with the unknown values as one more branch

    [[nodiscard]] double gain_ratio() const { return split_info > 0 ? gain / split_info : 0; }
};

// A scorer holds scratch space, so each thread needs its own.
class Scorer {
public:
    // Scores classes. `class_weights`, unless empty, multiply the weight of each class.
    Scorer(Impurity impurity, FixedPoint unit, std::size_t classes,
           std::vector<double> class_weights = {});

    // Scores moments, by variance.
    Scorer(FixedPoint unit, FixedPoint sum_unit)
        : kind_(Kind::Moments), unit_(unit), sum_unit_(sum_unit) {}

    // Scores moments, by the Poisson deviance.
    explicit Scorer(const Rates& rates) : Scorer(rates.weight_unit, rates.sum_unit) {
        rates_ = rates;
    }

    [[nodiscard]] FixedPoint unit() const { return unit_; }
    [[nodiscard]] bool is_variance() const { return kind_ == Kind::Moments; }

    // Applies the class weights to a histogram and to `sums`, its totals. The result lasts until
    // the next call, and the other functions take its entries.
    SplitHistogram prepare(Entries histogram, Entries sums);

    [[nodiscard]] Amount weight(Entries entries) const;
    [[nodiscard]] Amount rows(Entries entries) const; // the weight before class weights

    // A group's cost is its weight times its impurity; it has one entry for each statistic. For
    // variance the cost lacks a constant per row, which cancels between a group and its parts.
    [[nodiscard]] double cost(Entries group) const;
    [[nodiscard]] double impurity(Entries group) const;

    [[nodiscard]] double gain(double saving, Amount total_weight) const {
        constexpr double rounding_error = 1e-13;
        const double gain = saving / unit_.real(total_weight);
        return gain <= (kind_ == Kind::Classes ? rounding_error : 0) ? 0 : gain; // never -0
    }

    // Scores the split with a branch for each value.
    [[nodiscard]] SplitScore score(const SplitHistogram& histogram) const;

    // Returns the cost that a branch for each value removes. It prepares the histogram itself.
    double saving(Entries histogram);

    // Scores a split into two branches. The rest of `total_weight` is unknown.
    [[nodiscard]] SplitScore score(double saving, Amount low, Amount high,
                                   Amount total_weight) const;

    // Calls body(sweep) with a sweep over rows that have these sums, of a type that suits the
    // impurity. Only one sweep may be in use at a time.
    template <class Body>
    void sweep(Entries sums, Body body) {
        if (impurity_ == Impurity::Entropy) {
            ClassSweep sweep(EntropyTerms(unit_, weight(sums)), sides_.data(), sums,
                             rows_per_weight());
            body(sweep);
        } else if (impurity_ == Impurity::Gini) {
            ClassSweep sweep(GiniTerms(unit_, weight(sums)), sides_.data(), sums,
                             rows_per_weight());
            body(sweep);
        } else if (rates_) {
            RateSweep sweep(sums, *rates_);
            body(sweep);
        } else {
            MomentSweep sweep(sums, unit_, sum_unit_);
            body(sweep);
        }
    }

private:
    void apply_class_weights(Entries& histogram, Entries& sums);
    [[nodiscard]] const double* rows_per_weight() const {
        return inverse_class_weights_.empty() ? nullptr : inverse_class_weights_.data();
    }

    using Kind = HistogramLayout::Kind;

    Kind kind_ = Kind::Classes;
    Impurity impurity_ = Impurity::Variance;
    FixedPoint unit_;
    FixedPoint sum_unit_;
    std::optional<Rates> rates_;
    std::vector<double> class_weights_;
    std::vector<double> inverse_class_weights_;

    double mean_ = 0; // the mean scaled target of the histogram last prepared
    Histogram weighted_;
    Sums weighted_sums_;
    Sums unknown_sums_;
    Sums known_sums_;
    std::vector<ClassSides> sides_;
};

} // namespace dt
