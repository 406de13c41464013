#include "core/grow/split_search.hpp"

#include <numbers>

#include "core/grow/c45_groups.hpp"
#include "core/grow/chaid_groups.hpp"

namespace dt {
namespace {

struct BestCut {
    Cut cut;
    bool unknown_is_low = false;
    double saving = 0;
    Amount low = 0;
    Amount high = 0;
};

// The searches over categories take the unknown for one of them.
void give_unknown_its_branch(Split& split) {
    if (!split.routes.empty() && split.routes.back().value == unknown_value) {
        split.unknown = split.routes.back().branch;
        split.routes.pop_back();
    }
}

bool only_sets_unknown_apart(const Candidate& candidate) {
    const Split& split = candidate.split;
    return !candidate.cut && split.unknown != no_branch &&
           std::ranges::all_of(split.routes, [&](const Split::Route& route) {
               return route.branch == split.routes.front().branch;
           });
}

} // namespace

Candidate SplitSearch::best(FeatureId feature, Entries histogram, const NodeStats& node,
                            GainScale scale) {
    if (policy_->fits_gradients()) {
        bins_.assign(histogram, policy_->schema.domains[feature].feature.ordered);
        return best(feature, bins_, node, scale);
    }
    const Entries telling =
        policy_->options.missing == Missing::Learned ? histogram : known_entries(histogram);
    if (telling.empty() || telling.front().value == telling.back().value) {
        Candidate none;
        none.exhausted = true;
        return none;
    }
    feature_ = feature;
    subsets_.prior = node.prior && node.prior->first == feature ? std::optional(node.prior->second)
                                                                : std::nullopt;
    Candidate candidate = best_of_kind(policy_->schema.domains[feature],
                                       scorer_.prepare(histogram, node.sums), scale);
    give_unknown_its_branch(candidate.split);
    conclude(candidate, feature, scale);
    return candidate;
}

Candidate SplitSearch::best(FeatureId feature, const GradientBins& bins, const NodeStats& node,
                            GainScale scale) {
    Candidate candidate = policy_->schema.domains[feature].feature.ordered
                              ? gradient_cuts_.best(feature, bins, node, scale)
                              : gradient_subsets_.best(feature, bins, node, scale);
    give_unknown_its_branch(candidate.split);
    conclude(candidate, feature, scale);
    return candidate;
}

void SplitSearch::conclude(Candidate& candidate, FeatureId feature, GainScale scale) const {
    candidate.split.feature = feature;
    // A calendar part leaves it to its whole column to test for NULL.
    candidate.usable =
        candidate.usable && candidate.score.gain >= policy_->least_gain() - scale.tolerance &&
        !(policy_->schema.domains[feature].feature.part && only_sets_unknown_apart(candidate));
}

Candidate SplitSearch::best_of_kind(const Domain& domain, const SplitHistogram& histogram,
                                    GainScale scale) {
    const Options& options = policy_->options;
    const SplitHistogram values =
        options.missing == Missing::Learned ? histogram.with_unknown_as_value() : histogram;
    if (policy_->tests_significance) {
        return group_as_chaid(values, domain, scorer_, *policy_, *workers_);
    }
    if (domain.feature.ordered) {
        return best_cut(histogram, scale);
    }
    if (options.categories == Categories::Binary) {
        return subsets_.best(values, feature_, scorer_, *policy_, scale);
    }
    if (options.categories == Categories::Grouped && domain.levels > 2) {
        return group_as_c45(values, scorer_, *policy_, *workers_);
    }
    return branch_per_value(values);
}

// C4.5 asks for a tenth of the average class, up to 25, to keep cuts from peeling off a few rows.
Amount SplitSearch::least_side(const SplitHistogram& histogram) const {
    if (!policy_->follows_j48) {
        return policy_->min_leaf;
    }
    constexpr double most_asked = 25;
    const double tenth = 0.1 * scorer_.unit().real(scorer_.rows(histogram.known_sums)) /
                         static_cast<double>(policy_->schema.target.classes.size());
    return std::max(policy_->min_leaf, policy_->at_least(std::min(tenth, most_asked)));
}

Candidate SplitSearch::best_cut(const SplitHistogram& histogram, GainScale scale) {
    const Amount least = least_side(histogram);
    const double node_weight = scorer_.unit().real(histogram.total_weight);
    const double margin = scale.tolerance * node_weight;

    const int direction = policy_->directions[feature_];
    std::size_t admissible = 0;
    const auto search = [&](Entries entries, Entries sums, Entries already_low) {
        BestCut best;
        double to_beat = policy_->takes_zero_gain ? -HUGE_VAL : margin;
        scorer_.sweep(sums, [&](auto& sweep) {
            for (const Entry& entry : already_low) {
                sweep.move_low(entry);
            }
            for_each_cut(entries, sweep, [&](Code below, Code above) {
                if (sweep.low_rows() < least || sweep.high_rows() < least) {
                    return;
                }
                ++admissible;
                const double saving = sweep.saving();
                if (saving > to_beat &&
                    (direction == 0 || above == unknown_value || direction * sweep.rise() >= 0)) {
                    best = {{below, above},
                            !already_low.empty(),
                            saving,
                            sweep.low_weight(),
                            sweep.high_weight()};
                    to_beat = saving + margin;
                }
            });
        });
        return best;
    };

    // To learn the unknown's side, sweep with it high, where the last cut sets it apart, then low.
    const bool learns_side =
        policy_->options.missing == Missing::Learned && !histogram.unknown.empty();
    const SplitHistogram swept = learns_side ? histogram.with_unknown_as_value() : histogram;
    BestCut best = search(swept.known, swept.known_sums, {});
    if (learns_side) {
        const BestCut other = search(histogram.known, histogram.sums, histogram.unknown);
        const double lead = other.cut.below < best.cut.below ? -margin : margin;
        best = other.low > 0 && (best.low == 0 || other.saving > best.saving + lead) ? other : best;
    }

    Candidate candidate;
    if (best.low == 0) {
        return candidate;
    }
    candidate.score = scorer_.score(best.saving, best.low, best.high, histogram.total_weight);
    candidate.merit = candidate.score.gain;
    if (policy_->charges_for_splits && scale.price_of_bit > 0) {
        candidate.merit -=
            scale.price_of_bit * std::log2(static_cast<double>(admissible)) / node_weight;
    }
    candidate.usable = policy_->takes_zero_gain || candidate.merit > scale.tolerance;
    candidate.split.branches = 2;
    if (learns_side) {
        candidate.split.unknown = best.unknown_is_low ? 0 : 1;
    }
    if (best.cut.above == unknown_value) {
        candidate.split.rest = 0;
    } else {
        candidate.cut = best.cut;
    }
    return candidate;
}

Candidate SplitSearch::branch_per_value(const SplitHistogram& histogram) const {
    Candidate candidate;
    Split& split = candidate.split;
    split.kind = Split::Kind::BranchPerValue;
    split.routes.reserve(histogram.known.size());
    const Amount one_row = scorer_.unit().one();
    std::size_t large_enough = 0;
    for (Entries rest = histogram.known; !rest.empty();) {
        const Entries value = take_value(rest);
        split.routes.push_back({value.front().value, split.branches++});
        const Amount rows = scorer_.rows(value);
        large_enough += rows >= policy_->min_leaf ? 1 : 0;
        candidate.whole_branches += rows >= one_row ? 1 : 0;
    }
    candidate.usable = large_enough >= 2;
    if (candidate.usable) {
        candidate.score = scorer_.score(histogram);
        candidate.merit = candidate.score.gain;
    }
    if (candidate.usable && policy_->charges_for_branches) {
        // By luck alone, 2 ln 2 times the bits saved is a chi-square with these degrees of freedom.
        const auto freedom =
            static_cast<double>((split.branches - 1) * (histogram.known_sums.size() - 1));
        candidate.merit -=
            freedom / (2 * std::numbers::ln2) / scorer_.unit().real(histogram.total_weight);
        candidate.usable = candidate.merit > 0;
    }
    return candidate;
}

} // namespace dt
