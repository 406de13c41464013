#include "core/evaluate/class_sums.hpp"

#include <algorithm>

namespace dt {

void ClassSums::merge(const ClassSums& other) {
    classes.resize(other.classes.size(), {});
    for (std::size_t label = 0; label < classes.size(); ++label) {
        classes[label].actual += other.classes[label].actual;
        classes[label].predicted += other.classes[label].predicted;
        classes[label].both += other.classes[label].both;
    }
    log_loss += other.log_loss;
    brier += other.brier;
    cost += other.cost;
    auc.merge(other.auc);
    average_precision.merge(other.average_precision);
}

std::uint32_t ClassSums::commonest() const {
    return std::ranges::max_element(classes, {}, &Weights::actual) - classes.begin();
}

std::vector<Metric> ClassSums::metrics(std::optional<std::uint32_t> usual) const {
    Weights all;
    for (const auto& [actual, predicted, both] : classes) {
        all = {all.actual + actual, all.predicted + predicted, all.both + both};
    }
    double wrong_by_chance = 0;
    Moments recalls;
    for (const auto& [actual, predicted, both] : classes) {
        recalls.add(ratio(both, actual));
        wrong_by_chance += actual * ((all.predicted - predicted) / all.predicted);
    }
    std::vector<Metric> metrics = {
        {"accuracy", all.both / all.actual},
        {"baseline_accuracy", classes[usual.value_or(commonest())].actual / all.actual},
        {"kappa", 1 - ratio(all.actual - all.both, wrong_by_chance)},
        {"log_loss", log_loss / all.actual},
        {"auc", auc.average()},
        {"average_precision", average_precision.average()},
        {"brier", brier / all.actual},
        {"balanced_accuracy", recalls.average()},
        {"cost", cost / all.actual}};
    for (std::uint32_t label = 0; label < classes.size(); ++label) {
        const auto [actual, predicted, both] = classes[label];
        metrics.push_back({"precision", ratio(both, predicted), label});
        metrics.push_back({"recall", ratio(both, actual), label});
        metrics.push_back({"f1", ratio(2 * both, actual + predicted), label});
    }
    return metrics;
}

} // namespace dt
