// What each case adds to a histogram. Each kind of histogram has a type of its own, so that the
// counting loops are compiled for it.
#pragma once

#include "core/histogram/cases.hpp"
#include "core/histogram/layout.hpp"

namespace dt {

struct ClassCounts {
    using Sum = std::uint32_t;
    static constexpr std::size_t statistics_per_case = 1;
    const Cases& cases;
    Amount unit;

    template <class Add>
    void contribute(std::size_t i, Add add) const {
        add(cases.list[i].label, Sum{1});
    }
};

struct ClassWeights {
    using Sum = Amount;
    static constexpr std::size_t statistics_per_case = 1;
    static constexpr Amount unit = 1;
    const Cases& cases;

    template <class Add>
    void contribute(std::size_t i, Add add) const {
        add(cases.list[i].label, cases.weights[i]);
    }
};

template <std::size_t Statistics>
struct TargetSums {
    using Sum = Amount;
    static constexpr std::size_t statistics_per_case = Statistics;
    static constexpr Amount unit = 1;
    const Cases& cases;
    const Dataset& data;
    Amount one = data.schema.weights.one();

    template <class Add>
    void contribute(std::size_t i, Add add) const {
        const Amount weight = cases.weights.empty() ? one : cases.weights[i];
        add(weight_statistic, weight);
        add(sum_statistic, cases.sums[i]);
        if constexpr (Statistics > squares_statistic) {
            const NumberScale& scale = data.schema.numbers;
            const double scaled = scale.scaled(data.numbers[cases.list[i].row]);
            add(squares_statistic,
                scale.squares.amount(data.schema.weights.real(weight) * scaled * scaled));
        }
    }
};

struct GradientSums {
    using Sum = Amount;
    static constexpr std::size_t statistics_per_case = 3;
    static constexpr Amount unit = 1;
    const Cases& cases;
    Amount one;

    template <class Add>
    void contribute(std::size_t i, Add add) const {
        add(weight_statistic, cases.weights.empty() ? one : cases.weights[i]);
        add(gradient_statistic, cases.sums[i]);
        add(hessian_statistic, cases.hessians[i]);
    }
};

template <class Body>
void with_contributions(HistogramLayout layout, const Dataset& data, const Cases& cases,
                        Body body) {
    if (layout.kind == HistogramLayout::Kind::Moments) {
        layout.statistics > squares_statistic ? body(TargetSums<3>{cases, data})
                                              : body(TargetSums<2>{cases, data});
    } else if (layout.kind == HistogramLayout::Kind::Gradients) {
        body(GradientSums{cases, data.schema.weights.one()});
    } else if (cases.weights.empty()) {
        body(ClassCounts{cases, data.schema.weights.one()});
    } else {
        body(ClassWeights{cases});
    }
}

} // namespace dt
