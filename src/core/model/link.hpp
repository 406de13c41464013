// From a boosted model's margins to its classes. The SQL export repeats these formulas.
#pragma once

#include <algorithm>
#include <cmath>

#include "core/model/model.hpp"

namespace dt {

// Beyond this, odds or their ratios would overflow.
constexpr double widest_margin = 300;

inline double odds_of(double margin) {
    return std::exp(std::clamp(margin, -widest_margin, widest_margin));
}

inline double logistic(double margin) {
    return 1 / (1 + odds_of(-margin));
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
