#include "core/model/decision.hpp"

#include <algorithm>
#include <tuple>

namespace dt {
namespace {

// Blending rounds, and that must not break a tie.
constexpr double tie = 1e-9;

} // namespace

std::uint32_t Decision::choose(std::span<const ClassWeight> classes) const {
    const auto stake = [&](const ClassWeight& part) {
        return is_plain() ? part.weight : part.weight * class_weights[part.label];
    };
    if (costs.empty()) {
        const ClassWeight* best = classes.data();
        for (const ClassWeight& candidate : classes) {
            best = stake(candidate) > stake(*best) * (1 + tie) ? &candidate : best;
        }
        return best->label;
    }

    std::vector<double> stakes(class_weights.size());
    double total = 0;
    for (const ClassWeight& part : classes) {
        total += stakes[part.label] = stake(part);
    }
    std::vector<double> saved = stakes; // against every row costing 1
    for (const auto& [actual, predicted, cost] : costs) {
        saved[predicted] += stakes[actual] * (1 - cost);
    }
    std::uint32_t best = 0;
    for (std::uint32_t label = 1; label < saved.size(); ++label) {
        best = saved[label] > saved[best] + tie * total ? label : best;
    }
    return best;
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

std::vector<double> Decision::stakes() const {
    std::vector<double> stakes = class_weights;
    for (const Cost& cost : costs) {
        stakes[cost.actual] += class_weights[cost.actual] * (cost.cost - 1) /
                               static_cast<double>(class_weights.size() - 1);
    }
    // A class whose errors are free must still weigh something, or its rows could not be counted.
    for (std::size_t label = 0; label < stakes.size(); ++label) {
        stakes[label] = std::max(stakes[label], 1e-3 * class_weights[label]);
    }
    return stakes;
}

} // namespace dt
