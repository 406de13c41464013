#include "core/learn/grow/choice.hpp"

#include "core/learn/grow/threshold.hpp"

namespace dt {

SplitChoice::SplitChoice(const Policy& policy) : policy_(&policy) {
    // A column with a value for every few rows has a high gain that would bar all the others.
    const Schema& schema = policy.schema;
    const double many = 0.3 * schema.weights.real(schema.total_weight) - j48_tolerance;
    const bool applies = policy.follows_j48 && policy.options.categories == Categories::Multiway;
    for (const Domain& domain : schema.domains) {
        left_out_of_average_.push_back(applies && !domain.feature.ordered && domain.levels >= many);
    }
    if (std::find(left_out_of_average_.begin(), left_out_of_average_.end(), false) ==
        left_out_of_average_.end()) {
        left_out_of_average_.flip();
    }
}

// A ratio is also high for a test that splits off almost nothing, so a test must gain the average.
std::optional<double> SplitChoice::least_gain_allowed(std::span<const Candidate> candidates,
                                                      double tolerance) const {
    if (policy_->options.criterion != Criterion::GainRatio) {
        return -HUGE_VAL;
    }
    double sum = 0;
    double count = 0;
    for (const Candidate& candidate : candidates) {
        if (candidate.usable && !left_out_of_average_[candidate.test.feature]) {
            sum += candidate.merit;
            ++count;
        }
    }
    const double slack = policy_->follows_j48 ? 0.001 : tolerance;
    return count > 0 ? std::optional(sum / count - slack) : std::nullopt;
}

std::optional<Candidate> SplitChoice::choose(std::span<Candidate> candidates,
                                             double tolerance) const {
    const std::optional<double> least = least_gain_allowed(candidates, tolerance);
    if (!least) {
        return std::nullopt;
    }
    const bool by_ratio = policy_->options.criterion == Criterion::GainRatio;
    Candidate* best = nullptr;
    double to_beat =
        policy_->takes_zero_gain || policy_->tests_significance ? -HUGE_VAL : tolerance;
    for (Candidate& candidate : candidates) {
        const double worth = by_ratio ? candidate.merit_ratio() : candidate.merit;
        if (candidate.usable && candidate.merit >= *least && worth > to_beat) {
            best = &candidate;
            to_beat = worth + std::max(tolerance, 1e-12 * std::abs(worth));
        }
    }
    if (best == nullptr) {
        return std::nullopt;
    }
    Test& test = best->test;
    if (best->cut) {
        add_threshold(test, policy_->schema.domains[test.feature], policy_->options.threshold,
                      *best->cut);
    }
    return std::move(*best);
}

} // namespace dt
