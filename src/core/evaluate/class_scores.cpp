#include "core/evaluate/class_scores.hpp"

#include <algorithm>

namespace dt {

void ClassScores::add(std::uint32_t actual, std::uint32_t predicted,
                      std::span<const ClassWeight> shares, double weight, const Workers& workers) {
    // Probabilities are kept off 0 and 1 as scikit-learn keeps them, so one sure miss costs 36.
    constexpr double least = std::numeric_limits<double>::epsilon();
    double probability = 0;
    for (const auto& [label, share] : shares) {
        probability = label == actual ? share : probability;
        if (share > 0) {
            curves_.add(label, share, label == actual, weight, workers);
        }
    }
    log_loss_ -= weight * std::log(std::clamp(probability, least, 1 - least));
    if (actual >= weights_.size()) {
        weights_.resize(actual + 1, {});
    }
    weights_[actual].actual += weight;
    weights_[predicted].predicted += weight;
    weights_[actual].both += actual == predicted ? weight : 0;
}

ClassSums ClassScores::sums(const Workers& workers) {
    ClassSums sums{weights_, static_cast<double>(log_loss_), {}};
    std::vector<double> actual(weights_.size());
    std::ranges::transform(weights_, actual.begin(), &ClassSums::Weights::actual);
    sums.auc.add(curves_.auc(actual, workers));
    return sums;
}

} // namespace dt
