#include "core/render/picture/featured_class.hpp"

#include <algorithm>

namespace dt {

std::optional<std::uint32_t> rare_class(const Model& model) {
    constexpr double rare_below = 0.1;
    if (model.target.classes.size() != 2) {
        return std::nullopt;
    }
    const double rate = base_rate(model, model.target.positive);
    return rate > 0 && rate < rare_below ? std::optional(model.target.positive) : std::nullopt;
}

double class_share(const Outcome& outcome, std::uint32_t label) {
    const auto own = std::ranges::find(outcome.classes, label, &ClassWeight::label);
    return own == outcome.classes.end() ? 0 : std::min(1.0, own->weight / outcome.weight);
}

double base_rate(const Model& model, std::uint32_t label) {
    return model.trees.empty() ? 0 : class_share(model.trees.front().nodes.front(), label);
}

} // namespace dt
