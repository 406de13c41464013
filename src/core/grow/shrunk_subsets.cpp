// The part of the subset search that is for a column of many categories.
#include <cmath>

#include "core/grow/subset_search.hpp"

namespace dt {

Noise SubsetSearch::noise_at(const SplitHistogram& histogram, const Policy& policy,
                             GainScale scale) const {
    // Nothing is known of the tails of a numeric target, so they are taken to be fairly heavy.
    constexpr double kurtosis = 3;
    Noise noise{scale.impurity, kurtosis * scale.impurity * scale.impurity, 1, 2.5};
    if (policy.is_classification()) {
        const Entries sums = histogram.known_sums;
        const auto weight = static_cast<double>(histogram.known_weight);
        const double mean = projection({sums, weight, false});
        noise.variance = noise.fourth_cumulant = 0;
        for (const Entry& sum : sums) {
            const double factor = policy.factor(sum.statistic);
            const double square = std::pow(factor * (direction_[sum.statistic] - mean), 2);
            noise.variance += static_cast<double>(sum.amount) / weight / factor * square;
            noise.fourth_cumulant +=
                static_cast<double>(sum.amount) / weight / factor * square * square;
        }
        noise.fourth_cumulant =
            std::max(0.0, noise.fourth_cumulant - 3 * noise.variance * noise.variance);
        // The direction was chosen for its variance, which noise too is larger along (Marchenko and
        // Pastur).
        const double other_directions =
            static_cast<double>(std::max<std::size_t>(sums.size(), 2) - 2);
        noise.inflation =
            std::pow(1 + std::sqrt(other_directions / static_cast<double>(categories_.size())), 2);
    }
    if (policy.options.algorithm == Algorithm::Forest) {
        noise.inflation *= 1 + policy.options.subsample; // A bootstrap sample repeats rows.
    }
    noise.inflation *= design_effect_;
    return noise;
}

bool SubsetSearch::sort_by_shrunk_means(const SplitHistogram& histogram, const Scorer& scorer,
                                        const Policy& policy, GainScale scale) {
    if (policy.is_classification()) {
        find_direction(histogram, scorer);
    }
    raw_.clear();
    CategorySum all{0, 0};
    CategorySum lone{0, 0};
    const auto is_lone = [&](const Category& category) {
        return scorer.rows(category.entries) <= scorer.unit().one();
    };
    for (const Category& category : categories_) {
        const Entries entries = category.entries;
        const double weight = scorer.unit().real(scorer.weight(entries));
        const CategorySum own = raw_.emplace_back(
            policy.is_regression() ? CategorySum{weight, policy.schema.numbers.sums.real(
                                                             amount_in(entries, sum_statistic))}
                                   : CategorySum{weight, weight * projection(category)});
        all = {all.weight + own.weight, all.sum + own.sum};
        if (is_lone(category)) {
            lone = {lone.weight + own.weight, lone.sum + own.sum};
        }
    }
    // With more than two classes the direction is new, and an earlier prior would not fit it.
    if (!prior || (policy.is_classification() && policy.layout.statistics > 2)) {
        prior = estimate_prior(raw_, noise_at(histogram, policy, scale));
    }
    if (!prior) {
        return false;
    }
    // As large a share of new rows will have categories that the node lacks (Good and Turing). A
    // tree that had sorted the lone rows by their own outcomes could learn nothing for those, so
    // they all get their common mean.
    constexpr double most_lone = 0.2;
    for (std::size_t i = 0; i < raw_.size() && lone.weight > most_lone * all.weight; ++i) {
        if (is_lone(categories_[i])) {
            raw_[i].sum = raw_[i].weight * lone.sum / lone.weight;
        }
    }
    order_by_shrunk_means(raw_, *prior, order_, std::span(reliabilities_).subspan(1));
    std::ranges::fill(charges_, scale.price_of_bit * std::log2(static_cast<double>(order_.size())));
    return true;
}

} // namespace dt
