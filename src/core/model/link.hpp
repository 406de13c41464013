// From a boosted model's margins to its classes. The SQL export repeats these formulas.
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

// Turns margins into probabilities. Only their differences matter, so where odds_of would clamp
// one, the largest is subtracted from all. Other rows are spared that, since the SQL export can do
// it only by repeating every margin for each class.
inline void softmax(std::span<double> margins) {
    const auto [lowest, highest] = std::ranges::minmax(margins);
    const double shift = lowest >= -widest_margin && highest <= widest_margin ? 0 : highest;
    const double total = sum_in_blocks(0, margins.size(), [&](std::size_t label) {
        return margins[label] = odds_of(margins[label] - shift);
    });
    for (double& odds : margins) {
        odds /= total;
    }
}

inline Combination link_for(const Target& target) {
    return target.task == Task::Regression ? Combination::Identity
           : target.classes.size() == 2    ? Combination::Logistic
                                           : Combination::Softmax;
}

inline std::size_t margin_count(const Target& target) {
    return link_for(target) == Combination::Softmax ? target.classes.size() : 1;
}

inline std::string_view link_name(Combination link) {
    return link == Combination::Identity   ? "identity"
           : link == Combination::Logistic ? "logistic"
                                           : "softmax";
}

// Without costs, the class whose margin and bias add up to most is chosen.
inline double margin_bias(const Decision& decision, std::uint32_t label) {
    return std::log(decision.worth(label)) - label * 1e-10;
}

} // namespace dt
