#include "core/learn/grow/split_search.hpp"

#include "core/learn/grow/c45_groups.hpp"

namespace dt {

Candidate SplitSearch::best(FeatureId feature, Cells table, const Totals& node, double tolerance) {
    const SplitTable split = scorer_.prepare(table, node.sums);
    if (split.known.empty() || split.known.front().value == split.known.back().value) {
        return {.exhausted = true, .score = {}, .test = {}};
    }
    const Domain& domain = policy_->schema.domains[feature];
    const bool grouped = policy_->options.categories == Categories::Grouped && domain.levels > 2;
    Candidate candidate = domain.feature.ordered ? best_cut(split, tolerance)
                          : grouped              ? group_as_c45(split, scorer_, *policy_, *workers_)
                                                 : branch_per_value(split);
    candidate.test.feature = feature;
    candidate.usable =
        candidate.usable && candidate.score.gain >= policy_->options.min_gain - tolerance;
    return candidate;
}

// C4.5 asks for a tenth of the average class, up to 25, to keep cuts from peeling off a few rows.
Amount SplitSearch::least_side(const SplitTable& table) const {
    if (!policy_->follows_j48) {
        return policy_->min_leaf;
    }
    constexpr double most_asked = 25;
    const double tenth = 0.1 * scorer_.unit().real(table.known_weight) /
                         static_cast<double>(policy_->schema.target.classes.size());
    return std::max(policy_->min_leaf, policy_->at_least(std::min(tenth, most_asked)));
}

Candidate SplitSearch::best_cut(const SplitTable& table, double tolerance) {
    const Amount least = least_side(table);
    const double node_weight = scorer_.unit().real(table.total_weight);
    const double margin = tolerance * node_weight;

    Candidate best;
    std::size_t admissible = 0;
    double best_saving = 0;
    double to_beat = policy_->takes_zero_gain ? -HUGE_VAL : margin;
    Amount best_low = 0;
    scorer_.sweep(table.known_sums, [&](auto& sweep) {
        for_each_cut(table.known, sweep, [&](Code below, Code above) {
            if (sweep.low_weight() < least || sweep.high_weight() < least) {
                return;
            }
            ++admissible;
            const double saving = sweep.saving();
            if (saving > to_beat) {
                best_saving = saving;
                to_beat = saving + margin;
                best_low = sweep.low_weight();
                best.below = below;
                best.above = above;
            }
        });
    });
    if (best_low == 0) {
        return best;
    }
    best.score =
        scorer_.score(best_saving, best_low, table.known_weight - best_low, table.total_weight);
    best.net_gain = best.score.gain;
    if (policy_->charges_for_cuts) {
        best.net_gain -= std::log2(static_cast<double>(admissible)) / node_weight;
    }
    best.usable = policy_->takes_zero_gain || best.net_gain > tolerance;
    best.test.branches = 2;
    return best;
}

Candidate SplitSearch::branch_per_value(const SplitTable& table) const {
    Candidate candidate;
    Test& test = candidate.test;
    test.kind = Test::Kind::BranchPerValue;
    test.routes.reserve(table.known.size());
    std::size_t large_enough = 0;
    for (Cells rest = table.known; !rest.empty();) {
        const Cells value = take_value(rest);
        test.routes.push_back({value.front().value, test.branches++});
        large_enough += scorer_.weight(value) >= policy_->min_leaf ? 1 : 0;
    }
    candidate.usable = large_enough >= 2;
    if (candidate.usable) {
        candidate.score = scorer_.score(table);
        candidate.net_gain = candidate.score.gain;
    }
    return candidate;
}

} // namespace dt
