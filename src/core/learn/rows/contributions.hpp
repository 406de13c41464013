// What each case adds to the slots of a table, in a type of its own for each statistic, so that
// the counting loops are compiled for it.
#pragma once

#include "core/frequency/statistic.hpp"
#include "core/learn/rows/cases.hpp"

namespace dt {

struct ClassCounts {
    using Sum = std::uint32_t;
    static constexpr std::size_t slots_per_case = 1;
    const Cases& cases;
    Amount unit;

    template <class Add>
    void contribute(std::size_t i, Add add) const {
        add(cases.list[i].label, Sum{1});
    }
};

struct ClassWeights {
    using Sum = Amount;
    static constexpr std::size_t slots_per_case = 1;
    static constexpr Amount unit = 1;
    const Cases& cases;

    template <class Add>
    void contribute(std::size_t i, Add add) const {
        add(cases.list[i].label, cases.weights[i]);
    }
};

template <std::size_t Slots>
struct TargetSums {
    using Sum = Amount;
    static constexpr std::size_t slots_per_case = Slots;
    static constexpr Amount unit = 1;
    const Cases& cases;
    const Dataset& data;
    Amount one = data.schema.weights.one();

    template <class Add>
    void contribute(std::size_t i, Add add) const {
        const Amount weight = cases.weights.empty() ? one : cases.weights[i];
        add(weight_slot, weight);
        add(sum_slot, cases.sums[i]);
        if constexpr (Slots > squares_slot) {
            const NumberScale& scale = data.schema.numbers;
            const double scaled = scale.scaled(data.numbers[cases.list[i].row]);
            add(squares_slot,
                scale.squares.amount(data.schema.weights.real(weight) * scaled * scaled));
        }
    }
};

template <class Body>
void with_contributions(Statistic statistic, const Dataset& data, const Cases& cases, Body body) {
    if (statistic.kind == Statistic::Kind::Moments) {
        statistic.slots > squares_slot ? body(TargetSums<3>{cases, data})
                                       : body(TargetSums<2>{cases, data});
    } else if (cases.weights.empty()) {
        body(ClassCounts{cases, data.schema.weights.one()});
    } else {
        body(ClassWeights{cases});
    }
}

} // namespace dt
