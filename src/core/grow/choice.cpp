#include "core/grow/choice.hpp"

#include "core/grow/threshold.hpp"

namespace dt {

SplitChoice::SplitChoice(const Policy& policy) : policy_(&policy) {
    // A column with a value for every few rows has a high gain that would bar all the others.
    const Schema& schema = policy.schema;
    const double many = 0.3 * schema.real_weight() - j48_tolerance;
    const bool applies = policy.follows_j48 && policy.options.categories == Categories::Multiway;
    for (const Domain& domain : schema.domains) {
        left_out_of_average_.push_back(applies && !domain.feature.ordered && domain.levels >= many);
    }
    if (std::ranges::count(left_out_of_average_, false) == 0) {
        left_out_of_average_.flip();
    }
}

// Splitting off almost nothing also gives a high ratio, so a split must reach the average gain.
double SplitChoice::least_gain_allowed(std::span<const Candidate> candidates,
                                       double tolerance) const {
    if (policy_->options.criterion != Criterion::GainRatio) {
        return -HUGE_VAL;
    }
    double sum = 0;
    double count = 0;
    for (const Candidate& candidate : candidates) {
        if (candidate.usable && !left_out_of_average_[candidate.split.feature]) {
            sum += candidate.merit;
            ++count;
        }
    }
    const double slack = policy_->follows_j48 ? 0.001 : tolerance;
    return count > 0 ? sum / count - slack : HUGE_VAL;
}

// Any other split halves the rows of each category, so a split on thin ones cannot wait.
double SplitChoice::worth_of(const Candidate& candidate) const {
    constexpr double most_urgency = 10;
    const double urgency = 1 + most_urgency * (1 - candidate.reliability);
    const SplitScore charged{urgency * candidate.merit, candidate.score.split_info};
    return policy_->options.criterion == Criterion::GainRatio ? charged.gain_ratio() : charged.gain;
}

std::optional<Candidate> SplitChoice::choose(std::span<Candidate> candidates,
                                             double tolerance) const {
    const double least = least_gain_allowed(candidates, tolerance);
    Candidate* best = nullptr;
    double to_beat =
        policy_->takes_zero_gain || policy_->tests_significance ? -HUGE_VAL : tolerance;
    for (Candidate& candidate : candidates) {
        const double worth = worth_of(candidate);
        if (candidate.usable && candidate.merit >= least && worth > to_beat) {
            best = &candidate;
            to_beat = worth + std::max(tolerance, 1e-12 * std::abs(worth));
        }
    }
    if (best == nullptr) {
        return std::nullopt;
    }
    Split& split = best->split;
    if (best->cut) {
        add_threshold(split, policy_->schema.domains[split.feature], policy_->options.threshold,
                      *best->cut);
    }
    return std::move(*best);
}

} // namespace dt
