#include "core/grow/gradient_subsets.hpp"

#include "core/grow/subset_search.hpp"

namespace dt {

Candidate GradientSubsets::best(FeatureId feature, const GradientBins& bins, const NodeStats& node,
                                GainScale scale) {
    Candidate candidate;
    candidate.exhausted = bins.size < 2;
    if (candidate.exhausted) {
        return candidate;
    }
    const double node_weight = policy_->schema.weights.real(node.weight);
    node_weight_ = node.weight;
    to_beat_ = margin_ = scale.tolerance * node_weight;
    best_subset_.clear();
    savings_.resize(std::max(savings_.size(), bins.size));

    const GradientSavings scorer(node, policy_->newton);
    if (const std::optional alone = improve(bins, bins.size, scorer, policy_->min_leaf)) {
        best_subset_.push_back(*alone);
    }
    std::optional<Prior> prior;
    if (bins.size > most_only_tried_alone) {
        if (policy_->schema.domains[feature].has_many_categories()) {
            prior = try_shrunk_means(feature, bins, node, scorer);
        } else {
            try_heavy_subsets(bins, scorer);
        }
    }
    candidate.usable = !best_subset_.empty();
    if (!candidate.usable) {
        return candidate;
    }

    candidate.merit = candidate.score.gain =
        best_saving_ / node_weight * best_reliability_ * best_reliability_;
    candidate.reliability = best_reliability_;
    candidate.prior = best_reliability_ < 1 ? prior : std::nullopt;
    Buffer<Split::Route> routes(bins.size);
    for (std::size_t i = 0; i < bins.size; ++i) {
        routes[i] = {bins.values[i], 1};
    }
    for (const std::uint32_t i : best_subset_) {
        routes[i].branch = 0;
    }
    candidate.split =
        subset_split(routes, policy_->options, [&](std::size_t i) { return bins.weights[i]; });
    return candidate;
}

// Returns the position of the best of the subsets, if it beats all that were tried before.
std::optional<std::size_t> GradientSubsets::improve(const GradientBins& subsets, std::size_t count,
                                                    const GradientSavings& scorer, Amount least,
                                                    std::span<const double> reliabilities) {
    const double most =
        scorer.score(subsets.gradients.data(), subsets.hessians.data(), count, savings_.data());
    std::optional<std::size_t> best;
    for (std::size_t i = 0; i < count && most - scorer.whole > to_beat_; ++i) {
        const double saving = savings_[i] - scorer.whole;
        const double reliability = reliabilities.empty() ? 1 : reliabilities[i];
        const double expected = saving * reliability * reliability;
        if (expected > to_beat_ && subsets.weights[i] >= least &&
            node_weight_ - subsets.weights[i] >= least) {
            best = i;
            best_saving_ = saving;
            best_reliability_ = reliability;
            to_beat_ = expected + margin_;
        }
    }
    return best;
}

void GradientSubsets::try_in_order(const GradientBins& bins, std::size_t longest,
                                   const GradientSavings& scorer, Amount least,
                                   std::span<const double> reliabilities) {
    stretches_.make_room(longest);
    Amount weight = 0;
    GradientPair sums{};
    for (std::size_t i = 0; i < longest; ++i) {
        const std::uint32_t category = order_[i].second;
        stretches_.weights[i] = weight += bins.weights[category];
        stretches_.gradients[i] = sums.gradient += bins.gradients[category];
        stretches_.hessians[i] = sums.hessian += bins.hessians[category];
    }
    if (const std::optional last = improve(stretches_, longest, scorer, least, reliabilities)) {
        best_subset_.clear();
        for (std::size_t i = 0; i <= *last; ++i) {
            best_subset_.push_back(order_[i].second);
        }
    }
}

// The best of many subsets is partly luck. So it must be heavy, rare categories stay with the rest,
// and its step is shrunk towards 0.
void GradientSubsets::try_heavy_subsets(const GradientBins& bins, GradientSavings scorer) {
    constexpr double shrinkage = 10;
    order_.clear();
    for (std::uint32_t i = 0; i < bins.size; ++i) {
        if (2 * bins.weights[i] >= policy_->min_leaf) {
            order_.emplace_back(bins.gradients[i] * scorer.units.gradient /
                                    (bins.hessians[i] * scorer.units.hessian + shrinkage),
                                i);
        }
    }
    std::sort(order_.begin(), order_.end());
    scorer.l2 += shrinkage;
    const Amount least = policy_->at_least(5 * policy_->options.min_leaf);
    for (int end = 0; end < 2; ++end) {
        try_in_order(bins, (order_.size() + 1) / 2, scorer, least);
        std::reverse(order_.begin(), order_.end());
    }
}

// It returns no prior, and tries nothing, if the categories differ as noise does.
std::optional<Prior> GradientSubsets::try_shrunk_means(FeatureId feature, const GradientBins& bins,
                                                       const NodeStats& node,
                                                       const GradientSavings& scorer) {
    raw_.resize(bins.size);
    for (std::size_t i = 0; i < bins.size; ++i) {
        raw_[i] = {bins.hessians[i] * scorer.units.hessian,
                   bins.gradients[i] * scorer.units.gradient};
    }
    // Early stopping and small steps limit the harm of a false alarm, so little evidence will do.
    const double variance = policy_->newton.dispersion;
    const Noise noise{variance, variance * variance,
                      policy_->noise_left[feature] * policy_->design_effect(feature), 1, false};
    const std::optional<Prior> prior = node.prior && node.prior->first == feature
                                           ? node.prior->second
                                           : estimate_prior(raw_, noise);
    if (prior) {
        reliabilities_.resize(bins.size - 1);
        order_by_shrunk_means(raw_, *prior, order_, reliabilities_);
        try_in_order(bins, bins.size - 1, scorer, policy_->min_leaf, reliabilities_);
    }
    return prior;
}

} // namespace dt
