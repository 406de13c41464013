#include "core/evaluate/class_scores.hpp"

#include <algorithm>

namespace dt {

// As in scikit-learn, probabilities are kept off 0 and 1, so one sure miss costs 36, and the Brier
// score of two classes counts only one of them.
ProbabilityLosses::ProbabilityLosses(std::uint32_t actual, std::span<const ClassWeight> shares,
                                     std::size_t classes) {
    constexpr double least = std::numeric_limits<double>::epsilon();
    double probability = 0;
    double squares = 0;
    for (const auto& [label, share] : shares) {
        probability = label == actual ? share : probability;
        squares += label == actual ? 0 : share * share;
    }
    log_loss = -std::log(std::clamp(probability, least, 1 - least));
    brier = (squares + (1 - probability) * (1 - probability)) / (classes <= 2 ? 2 : 1);
}

void ClassScores::add(std::uint32_t actual, std::uint32_t predicted,
                      std::span<const ClassWeight> shares, double weight, const Workers& workers) {
    for (const auto& [label, share] : shares) {
        if (share > 0) {
            curves_.add(label, share, label == actual, weight, workers);
        }
    }
    const std::size_t classes = costs_.class_weights.size();
    const ProbabilityLosses losses(actual, shares, classes);
    log_loss_ += weight * losses.log_loss;
    brier_ += weight * losses.brier;
    cost_ += weight * (actual < classes ? costs_.loss(actual, predicted) : 1);
    if (actual >= weights_.size()) {
        weights_.resize(actual + 1, {});
    }
    weights_[actual].actual += weight;
    weights_[predicted].predicted += weight;
    weights_[actual].both += actual == predicted ? weight : 0;
}

ClassSums ClassScores::sums(const Workers& workers) {
    ClassSums sums{weights_,
                   static_cast<double>(log_loss_),
                   static_cast<double>(brier_),
                   static_cast<double>(cost_),
                   {},
                   {}};
    std::vector<double> actual(weights_.size());
    std::ranges::transform(weights_, actual.begin(), &ClassSums::Weights::actual);
    const RocCurves::Areas areas = curves_.areas(actual, positive_, workers);
    sums.auc.add(areas.auc);
    sums.average_precision.add(areas.average_precision);
    return sums;
}

} // namespace dt
