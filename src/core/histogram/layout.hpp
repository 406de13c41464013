// Which statistics a histogram holds for each value of a feature.
#pragma once

#include <cstddef>
#include <cstdint>

#include "core/histogram/histogram.hpp"

namespace dt {

// A histogram of moments holds the weight, and weighted sums of the scaled target and its square.
constexpr StatisticId weight_statistic = 0;
constexpr StatisticId sum_statistic = 1;
constexpr StatisticId squares_statistic = 2;

// A histogram of gradients holds the weight too, and then these.
constexpr StatisticId gradient_statistic = 1;
constexpr StatisticId hessian_statistic = 2;

struct HistogramLayout {
    // In a histogram of classes, each statistic is the weight of one class.
    enum class Kind : std::uint8_t { Classes, Moments, Gradients };

    Kind kind = Kind::Classes;
    std::size_t statistics = 0;

    [[nodiscard]] bool is_weight(StatisticId statistic) const {
        return kind == Kind::Classes || statistic == weight_statistic;
    }
    [[nodiscard]] std::size_t statistics_per_case() const {
        return kind == Kind::Classes ? 1 : statistics;
    }

    template <class Wire>
    void fields(Wire& wire) {
        wire(kind, statistics);
    }
};

// Adds up one statistic over all values.
inline Amount amount_in(Entries entries, StatisticId statistic) {
    Amount amount = 0;
    for (const Entry& entry : entries) {
        amount += entry.statistic == statistic ? entry.amount : 0;
    }
    return amount;
}

} // namespace dt
