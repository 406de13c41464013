// The passes that come before a tree: they find the categories, the bins and the scales.
#pragma once

#include "core/data/exact_sum.hpp"
#include "core/data/weighted_ranges.hpp"
#include "core/data/weights.hpp"
#include "core/learn/passes/category_survey.hpp"
#include "core/learn/passes/row_format.hpp"

namespace dt {

// What earlier passes have settled, and which sums are wanted next.
struct SurveyPlan {
    WeightScale weights;
    NumberScale numbers;
    bool sums_weights = false; // relative to the heaviest
    std::optional<NumberScale::Sums> sums_numbers;
    bool keeps_all_categories = false;

    // That no term of those sums exceeds.
    [[nodiscard]] double bound() const {
        return sums_weights ? 1 : weights.unit.real(weights.amount(weights.heaviest));
    }

    template <class Wire>
    void fields(Wire& wire) {
        wire(weights, numbers, sums_weights, sums_numbers, keeps_all_categories);
    }
};

struct Survey {
    struct Column {
        WeightedRanges ranges;
        CategorySurvey categories;

        template <class Wire>
        void fields(Wire& wire) {
            wire(ranges, categories);
        }
    };

    std::vector<Column> columns;
    Dictionary outcomes; // the classes, or the first few numbers
    Buffer<Amount> class_weights;
    Amount weight = 0;
    double heaviest = 0;
    double lowest = HUGE_VAL; // of a numeric target
    double highest = -HUGE_VAL;
    ExactSum first_sum;
    ExactSum second_sum;

    void check() const;
    void merge(const Survey& other);

    template <class Wire>
    void fields(Wire& wire) {
        wire(columns, outcomes, class_weights, weight, heaviest, lowest, highest, first_sum,
             second_sum);
    }
};

class Surveyor {
public:
    // The arguments must outlive it.
    Surveyor(const RowFormat& format, const SurveyPlan& plan);

    // Takes the rows that count.
    void append(std::span<const ColumnBatch> batch, const Workers& workers);
    Survey finish(const Workers& workers);

private:
    void add_number(double number, Amount weight);
    void add_categories(std::size_t feature, const ColumnBatch& batch);

    const RowFormat& format_;
    const SurveyPlan& plan_;
    Survey survey_;
    std::vector<RangeWeigher> weighers_;
    Buffer<Amount> weights_; // of the batch
};

} // namespace dt
