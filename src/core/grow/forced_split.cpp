#include "core/grow/forced_split.hpp"

namespace dt {
namespace {

std::optional<Candidate> best_of_first_split(const FoundSplit& found, const NodeStats& stats,
                                             HistogramSource& source, const Policy& policy,
                                             const Workers& workers) {
    const std::vector<FeatureId>& features = policy.first_splits[found.depth];
    SplitSearch search(policy, workers);
    const GainScale scale = search.scale_at(stats);
    std::vector<Candidate> candidates(features.size());
    source.count(found.node, features, 0, [&](std::size_t i, Entries histogram) {
        candidates[i] = search.best(features[i], histogram, stats, scale);
    });
    return SplitChoice(policy).choose(candidates, scale.tolerance);
}

// Under this policy any split will do, however likely it is to be luck.
Policy without_doubts(Policy policy) {
    policy.follows_j48 = false;
    policy.tests_significance = false;
    policy.charges_for_splits = false;
    policy.charges_for_branches = false;
    policy.shrinks_categories = false;
    policy.takes_zero_gain = true;
    return policy;
}

} // namespace

bool force_split(FoundSplit& found, const GrownTree& tree, HistogramSource& source,
                 const Policy& policy, const Workers& workers) {
    if (found.depth >= policy.first_splits.size()) {
        return false;
    }
    const NodeStats& stats = tree[found.node].stats;
    std::optional<Candidate> best = best_of_first_split(found, stats, source, policy, workers);
    if (!best) {
        best = best_of_first_split(found, stats, source, without_doubts(policy), workers);
    }
    if (!best) {
        return false;
    }
    best->is_forced = true;
    found.best = std::move(best);
    found.for_children = {policy.features, {}};
    return true;
}

} // namespace dt
