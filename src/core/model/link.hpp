// Link functions turn a boosted model's margins into probabilities. The SQL export repeats them.
#pragma once

#include <algorithm>
#include <cmath>
#include <span>

#include "core/model/model.hpp"
#include "core/model/summation.hpp"

namespace dt {

// Beyond this, odds or their ratios would overflow.
constexpr double widest_margin = 300;

inline double odds_of(double margin) {
    return std::exp(std::clamp(margin, -widest_margin, widest_margin));
}

inline double logistic(double margin) {
    return 1 / (1 + odds_of(-margin));
}

// Only the differences of margins matter, so where odds_of would clamp one, the largest is
// subtracted from all. Other rows are spared that, since the SQL export can do it only by repeating
// every margin for each class.
inline double softmax_shift(double lowest, double highest) {
    return lowest >= -widest_margin && highest <= widest_margin ? 0 : highest;
}

// Turns margins into probabilities.
inline void softmax(std::span<double> margins) {
    const auto [lowest, highest] = std::ranges::minmax(margins);
    const double shift = softmax_shift(lowest, highest);
    const double total = sum_in_blocks(0, margins.size(), [&](std::size_t label) {
        return margins[label] = odds_of(margins[label] - shift);
    });
    for (double& odds : margins) {
        odds /= total;
    }
}

constexpr std::array<std::string_view, 4> link_names{"identity", "logistic", "softmax", "log"};

inline std::size_t margin_count(Link link, const Target& target) {
    return link == Link::Softmax ? target.classes.size() : 1;
}

// Without costs, the class whose margin and bias add up to most is chosen.
inline double margin_bias(const Decision& decision, std::uint32_t label) {
    return std::log(decision.worth(label)) - label * 1e-10;
}

// Of two classes under a logistic link, the first has the margin 0.
inline std::uint32_t highest_margin(std::span<const double> margins,
                                    std::span<const double> biases) {
    if (margins.size() < biases.size()) {
        return margins[0] + biases[1] > biases[0] ? 1 : 0;
    }
    std::uint32_t best = 0;
    for (std::uint32_t label = 1; label < biases.size(); ++label) {
        best = margins[label] + biases[label] > margins[best] + biases[best] ? label : best;
    }
    return best;
}

} // namespace dt
