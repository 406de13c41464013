#include "core/model/decision.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace dt {

double Decision::handicap() const {
    return 1e-10 * (is_plain() ? 1 : *std::min_element(class_weights.begin(), class_weights.end()));
}

std::uint32_t Decision::choose(std::span<const ClassWeight> classes) const {
    double total = 0;
    double in_question = 0;
    for (const ClassWeight& part : classes) {
        total += part.weight;
        in_question += cutoff && part.label == cutoff->label ? part.weight : 0;
    }
    if (cutoff && in_question >= cutoff->least() * total) {
        return cutoff->label;
    }
    const double step = total * handicap();
    const auto score = [&](const ClassWeight& part) {
        return cutoff && part.label == cutoff->label
                   ? -HUGE_VAL
                   : part.weight * worth(part.label) - part.label * step;
    };
    if (costs.empty()) {
        return std::ranges::max_element(classes, {}, score)->label;
    }
    std::vector<double> weights(class_weights.size());
    for (const auto& [label, weight] : classes) {
        weights[label] = weight;
    }
    std::vector<double> scores(weights.size());
    for (std::uint32_t label = 0; label < scores.size(); ++label) {
        scores[label] = score({label, weights[label]});
    }
    for (const Cost& cost : costs) {
        scores[cost.predicted] += weights[cost.actual] * saving(cost);
    }
    return std::max_element(scores.begin(), scores.end()) - scores.begin();
}

double Decision::loss(std::uint32_t actual, std::uint32_t predicted) const {
    if (actual == predicted || is_plain()) {
        return actual == predicted ? 0 : 1;
    }
    const auto found = std::partition_point(costs.begin(), costs.end(), [&](const Cost& cost) {
        return std::tie(cost.actual, cost.predicted) < std::tie(actual, predicted);
    });
    const bool is_listed =
        found != costs.end() && found->actual == actual && found->predicted == predicted;
    return class_weights[actual] * (is_listed ? found->cost : 1);
}

double Decision::loss(std::span<const ClassWeight> classes, std::uint32_t predicted) const {
    double sum = 0;
    for (const ClassWeight& part : classes) {
        sum += part.weight * loss(part.label, predicted);
    }
    return sum;
}

std::vector<double> Decision::effective_weights() const {
    std::vector<double> weights = class_weights;
    for (const Cost& cost : costs) {
        weights[cost.actual] += class_weights[cost.actual] * (cost.cost - 1) /
                                static_cast<double>(class_weights.size() - 1);
    }
    // A class whose errors are free must still weigh something, or its rows could not be counted.
    for (std::size_t label = 0; label < weights.size(); ++label) {
        weights[label] = std::max(weights[label], 1e-3 * class_weights[label]);
    }
    return weights;
}

} // namespace dt
