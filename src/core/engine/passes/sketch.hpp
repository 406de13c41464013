// The passes that come before a tree: they find the categories, the bins and the scales.
#pragma once

#include "core/data/exact_sum.hpp"
#include "core/data/weighted_ranges.hpp"
#include "core/data/weights.hpp"
#include "core/engine/passes/category_sketch.hpp"
#include "core/engine/passes/row_format.hpp"

namespace dt {

// What earlier passes have settled, and which sums are wanted next.
struct SketchPlan {
    WeightScale weights;
    NumberScale numbers;
    bool sums_weights = false; // relative to the heaviest
    std::optional<NumberScale::Sums> sums_numbers;
    bool keeps_all_categories = false;

    // No term of the wanted sums exceeds this bound.
    [[nodiscard]] double bound() const {
        return sums_weights ? 1 : weights.unit.real(weights.amount(weights.heaviest));
    }

    template <class Wire>
    void fields(Wire& wire) {
        wire(weights, numbers, sums_weights, sums_numbers, keeps_all_categories);
    }
};

struct Sketch {
    struct Column {
        WeightedRanges ranges;
        CategorySketch categories;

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
    Extremes extremes; // of a numeric target
    ExactSum first_sum;
    ExactSum second_sum;

    void check() const;
    void merge(const Sketch& other);

    template <class Wire>
    void fields(Wire& wire) {
        wire(columns, outcomes, class_weights, weight, heaviest, extremes, first_sum, second_sum);
    }
};

class Sketcher {
public:
    // The arguments must outlive it.
    Sketcher(const RowFormat& format, const SketchPlan& plan);

    // The batch must have been filtered.
    void append(std::span<const ColumnBatch> batch, const Workers& workers);
    Sketch finish(const Workers& workers);

private:
    void add_number(double number, Amount weight);
    void add_categories(std::size_t feature, const ColumnBatch& batch);

    const RowFormat& format_;
    const SketchPlan& plan_;
    Sketch sketch_;
    std::vector<RangeWeigher> weighers_;
    Buffer<Amount> weights_; // of the batch
};

} // namespace dt
