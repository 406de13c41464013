// What format 2 adds to a regression: its loss, its exposure and its interval.
#include "core/base/limits.hpp"
#include "core/model/read_parts.hpp"

namespace dt {

void read_loss(const ModelPart& root, Model& model) {
    using enum NumberLoss::Kind;
    NumberLoss& loss = model.target.loss;
    if (root.has("loss")) {
        const ModelPart part = root["loss"];
        const auto* name = std::ranges::find(NumberLoss::names, part["name"].text());
        if (name == NumberLoss::names.end() || !model.is_regression()) {
            part.refuse("is not a loss of a regression");
        }
        loss.kind = static_cast<NumberLoss::Kind>(name - NumberLoss::names.begin());
        loss.parameter = loss.kind == Tweedie    ? part["parameter"].number(1.001, 1.999)
                         : loss.kind == Quantile ? part["parameter"].number(0, 1)
                                                 : part["parameter"].number(0, 1e300);
    }
    if (root.has("exposure")) {
        model.target.exposure = root["exposure"].text();
        if (!loss.is_deviance() || model.target.exposure == model.target.name ||
            model.target.exposure == model.weight_column) {
            root["exposure"].refuse("has no deviance for a loss, or has another role too");
        }
    }
}

Interval read_interval(const ModelPart& part, const Model& model) {
    constexpr double farthest = 1e120;
    constexpr std::size_t most = 1000;
    if (!model.is_regression()) {
        part.refuse("is not that of a regression");
    }
    Interval interval{part["coverage"].number(0, 1),
                      part["low"].number(-farthest, 0),
                      part["high"].number(0, farthest),
                      part["nonnegative"].boolean(),
                      read_numbers(part["knots"], 1, most, -farthest, farthest),
                      {},
                      {}};
    if (!std::ranges::is_sorted(interval.knots)) {
        part["knots"].refuse("is not ascending");
    }
    const std::size_t knots = interval.knots.size();
    interval.spreads = read_numbers(part["spreads"], knots, knots, 0, farthest);
    const Model frame = frame_of_interval(model);
    const ModelPart trees = part["trees"];
    for (std::size_t i = 0; i < trees.size(0, most); ++i) {
        read_nodes(trees.at(i), frame, interval.trees.emplace_back());
    }
    return interval;
}

} // namespace dt
