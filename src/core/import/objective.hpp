// What the name of a booster's objective says of its predictions.
#pragma once

#include <string_view>

#include "core/foreign/foreign_model.hpp"

namespace dt {

struct ForeignObjective {
    std::string_view name;
    Link link;
    // Where ours has no counterpart, it is judged as squared.
    NumberLoss::Kind loss = NumberLoss::Kind::Squared;

    [[nodiscard]] Labels classes(std::size_t margins) const {
        return numbered_classes(link == Link::Softmax ? margins : link == Link::Logistic ? 2 : 0);
    }
};

} // namespace dt
