#include "core/grow/category_effects.hpp"

#include <algorithm>
#include <cmath>

namespace dt {
namespace {

CategorySum total_of(std::span<const CategorySum> categories) {
    CategorySum all{0, 0};
    for (const auto [weight, sum] : categories) {
        all = {all.weight + weight, all.sum + sum};
    }
    return all;
}

// This is the method of moments. Each category's term is divided by its weight plus the mean
// weight, so that neither the rarest nor the commonest categories decide alone.
double variance_of_effects(std::span<const CategorySum> categories, Noise noise) {
    const CategorySum all = total_of(categories);
    const double mean = all.sum / all.weight;
    const double per_weight = 1 / all.weight;
    const double mean_weight = all.weight / static_cast<double>(categories.size());
    const double variance = noise.variance * noise.inflation;
    double excess = 0;
    double per_effect = 0;
    double variance_of_excess = 0;
    for (const auto [weight, sum] : categories) {
        const double factor = 1 / (weight + mean_weight);
        const double deviation = sum - weight * mean;
        const double free_weight = weight * (1 - weight * per_weight);
        excess += factor * (deviation * deviation - variance * free_weight);
        per_effect += factor * weight * free_weight;
        variance_of_excess += factor * factor * free_weight *
                              (2 * variance * variance * free_weight + noise.fourth_cumulant);
    }
    const bool is_significant =
        excess > noise.deviations * std::sqrt(std::max(0.0, variance_of_excess));
    return is_significant && per_effect > 0 ? excess / per_effect : 0;
}

} // namespace

std::optional<Prior> estimate_prior(std::span<const CategorySum> categories, Noise noise) {
    const double effects = variance_of_effects(categories, noise);
    if (!(effects > 0)) {
        return std::nullopt;
    }

    const double within = noise.includes_effects
                              ? std::max(noise.variance - effects, noise.variance / 20)
                              : noise.variance;
    const double prior_weight = noise.inflation * within / effects;
    CategorySum trusted{0, 0};
    for (const auto [weight, sum] : categories) {
        trusted.weight += weight / (weight + prior_weight);
        trusted.sum += sum / (weight + prior_weight);
    }
    return Prior{prior_weight, trusted.sum / trusted.weight};
}

void order_by_shrunk_means(std::span<const CategorySum> categories, Prior prior,
                           SortedCategories& order, std::span<double> reliabilities) {
    order.resize(categories.size());
    double all_shrunk = 0;
    for (std::uint32_t i = 0; i < categories.size(); ++i) {
        order[i] = {prior.shrunk_mean(categories[i]), i};
        all_shrunk += categories[i].weight * order[i].first;
    }
    std::sort(order.begin(), order.end());
    const CategorySum all = total_of(categories);
    const double raw_mean = all.sum / all.weight;
    const double shrunk_mean = all_shrunk / all.weight;
    double raw_gap = 0;
    double shrunk_gap = 0;
    for (std::size_t i = 0; i < reliabilities.size(); ++i) {
        const auto [weight, sum] = categories[order[i].second];
        raw_gap += sum - weight * raw_mean;
        shrunk_gap += weight * (order[i].first - shrunk_mean);
        reliabilities[i] = raw_gap < 0 ? std::clamp(shrunk_gap / raw_gap, 0.0, 1.0) : 0;
    }
}

} // namespace dt
