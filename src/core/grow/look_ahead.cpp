#include "core/grow/look_ahead.hpp"

#include <cmath>

namespace dt {
namespace {

// Each feature costs a count of all the others, which on a large table may be a pass.
bool is_worth_looking(const FoundSplit& found, const GrownTree& tree, const Policy& policy) {
    constexpr Amount most_nodes_abreast = 8;
    constexpr std::size_t deepest = 4;
    return policy.looks_ahead && found.depth + 1 < policy.options.max_depth &&
           found.depth <= (policy.schema.large ? 0 : deepest) &&
           tree[found.node].stats.weight >= tree.front().stats.weight / most_nodes_abreast;
}

// The first branch takes the lower half of the weight, or else the heaviest category.
Split halving(FeatureId feature, Entries histogram, const Domain& domain, const Scorer& scorer) {
    Split split{feature, domain.feature.ordered ? Split::Kind::Thresholds : Split::Kind::Groups,
                2,       {{0, 0}},
                {},      1,
                1,       {}};
    const Amount total = scorer.weight(histogram);
    Amount best = 0;
    Amount below = 0;
    for (Entries rest = known_entries(histogram); !rest.empty();) {
        const Entries value = take_value(rest);
        below = scorer.weight(value) + (domain.feature.ordered ? below : 0);
        if (const Amount smaller_side = std::min(below, total - below); smaller_side > best) {
            best = smaller_side;
            split.routes.front().value = value.front().value;
        }
    }
    return split;
}

} // namespace

void look_ahead(FoundSplit& found, const GrownTree& tree, HistogramSource& source,
                const Policy& policy, const Workers& workers) {
    constexpr std::size_t most_tried = 50;
    constexpr double margin_in_bits = 4;
    const std::span<const FeatureId> features = found.for_children.features;
    if (features.size() < 2 || !is_worth_looking(found, tree, policy)) {
        return;
    }
    const NodeStats& stats = tree[found.node].stats;
    SplitSearch search(policy, workers);
    const GainScale scale = search.scale_at(stats);
    const auto bits = [&](const Candidate& candidate, const NodeStats& of) {
        return candidate.merit * policy.risk(of).weight / policy.price_of_bit(scale.impurity);
    };
    // Luck saves about as many bits as it takes to name one of the splits that were tried.
    const double to_name_feature = std::log2(static_cast<double>(features.size()));
    const double by_luck =
        policy.risk(stats).per_row * (to_name_feature + std::log2(stats.cases) + margin_in_bits);
    const double direct = found.best ? bits(*found.best, stats) : 0;
    if (direct > by_luck) {
        return;
    }

    Scorer scorer = policy.make_scorer();
    const SplitChoice choice(policy);
    double to_beat = std::max(by_luck + to_name_feature, 2 * direct);
    std::optional<Candidate> best;
    for (const FeatureId& tried : features.first(std::min(features.size(), most_tried))) {
        Split half;
        source.count(found.node, {&tried, 1}, 0, [&](std::size_t, Entries histogram) {
            half = halving(tried, histogram, policy.schema.domains[tried], scorer);
        });
        source.count_first_branch(
            found.node, half, features, [&](std::size_t at, Entries histogram) {
                NodeStats of_half{sums_of(histogram)};
                of_half.weight = scorer.weight(of_half.sums);
                Candidate candidate = search.best(features[at], histogram, of_half, scale);
                if (candidate.usable && candidate.reliability == 1 &&
                    bits(candidate, of_half) > to_beat) {
                    to_beat = bits(candidate, of_half);
                    best = choice.choose({&candidate, 1}, scale.tolerance);
                }
            });
    }
    if (!best) {
        return;
    }
    source.count(found.node, std::array{best->split.feature}, 0,
                 [&](std::size_t, Entries histogram) {
                     const Histogram by_branch = histogram_by_branch(histogram, best->split);
                     best->score = scorer.score(scorer.prepare(by_branch, stats.sums));
                     best->merit = best->score.gain;
                 });
    if (best->score.gain >= policy.least_gain()) {
        found.best = std::move(best);
    }
}

} // namespace dt
