#include "core/evaluate/cutoff_counts.hpp"

#include <algorithm>

#include "core/model/decision.hpp"

namespace dt {

CutoffCounts::CutoffCounts(std::vector<double> cutoffs) : cutoffs_(std::move(cutoffs)) {
    std::ranges::sort(cutoffs_);
    cutoffs_.erase(std::unique(cutoffs_.begin(), cutoffs_.end()), cutoffs_.end());
    for (const double cutoff : cutoffs_) {
        least_.push_back(Decision::Cutoff{0, cutoff}.least());
    }
    positives_.resize(cutoffs_.size() + 1);
    negatives_.resize(cutoffs_.size() + 1);
}

void CutoffCounts::add(double probability, bool is_actual, double weight) {
    const auto reached = std::ranges::upper_bound(least_, probability) - least_.begin();
    (is_actual ? positives_ : negatives_)[reached] += weight;
}

// Each side is added up by itself, since a difference of sums need not be exactly 0.
std::vector<CutoffCounts::Counts> CutoffCounts::counts() const {
    std::vector<Counts> counts(cutoffs_.size());
    Counts sums;
    for (std::size_t i = 0; i < counts.size(); ++i) {
        counts[i].cutoff = cutoffs_[i];
        counts[i].fn = sums.fn += positives_[i];
        counts[i].tn = sums.tn += negatives_[i];
    }
    for (std::size_t i = counts.size(); i-- > 0;) {
        counts[i].tp = sums.tp += positives_[i + 1];
        counts[i].fp = sums.fp += negatives_[i + 1];
    }
    return counts;
}

} // namespace dt
