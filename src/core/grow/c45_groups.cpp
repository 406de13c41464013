#include "core/grow/c45_groups.hpp"

#include <map>
#include <optional>

#include "core/grow/value_groups.hpp"

namespace dt {
namespace {

constexpr double least_improvement = 1e-5;
constexpr double tie = 1e-12;

void merge_pure_groups(ValueGroups& groups) {
    ValueGroups merged;
    std::map<StatisticId, std::size_t> group_of_class;
    for (ValueGroup& group : groups) {
        if (group.sums.size() == 1) {
            const auto [found, is_new] =
                group_of_class.emplace(group.sums[0].statistic, merged.size());
            if (!is_new) {
                merged[found->second].absorb(group);
                continue;
            }
        }
        merged.push_back(std::move(group));
    }
    groups = std::move(merged);
}

std::size_t count_large_enough(const ValueGroups& groups, const Policy& policy) {
    return std::ranges::count_if(groups, [&](const auto& g) { return g.rows >= policy.min_leaf; });
}

class Merger {
public:
    Merger(ValueGroups groups, SplitScore start, const SplitHistogram& histogram,
           const Scorer& scorer, const Policy& policy)
        : pairs_(std::move(groups), [this](const auto& a, const auto& b) { return loss(a, b); }),
          score_(start), half_of_start_(start.gain / 2), scorer_(scorer), policy_(policy),
          node_weight_(scorer.unit().real(histogram.total_weight)) {}

    [[nodiscard]] const ValueGroups& groups() const { return pairs_.groups(); }

    // Returns false once no merge is called for.
    bool merge_best_pair() {
        if (groups().size() <= 2) {
            return false;
        }
        const std::size_t large_enough = count_large_enough(groups(), policy_);
        const auto heaviest = std::ranges::max_element(groups(), {}, &ValueGroup::weight);
        const Pair best = best_pair(large_enough < 3 ? heaviest - groups().begin() : SIZE_MAX);
        const bool forced = large_enough < 2 || !by_ratio();
        if (!forced && worth(best.score) < worth(score_) + least_improvement) {
            return false;
        }
        pairs_.merge(best.first, best.second);
        score_ = best.score;
        return true;
    }

private:
    struct Pair {
        std::size_t first;
        std::size_t second;
        SplitScore score;
    };

    [[nodiscard]] bool by_ratio() const {
        return policy_.options.criterion == Criterion::GainRatio;
    }
    [[nodiscard]] double worth(SplitScore score) const {
        return by_ratio() ? score.gain_ratio() : score.gain;
    }

    // Returns what merging two groups takes off the gain and the split information.
    [[nodiscard]] SplitScore loss(const ValueGroup& a, const ValueGroup& b) const {
        const auto bits = [&](Amount w) { return EntropyTerms::x_log_x(scorer_.unit().real(w)); };
        const double cost = scorer_.cost(add_histograms(a.sums, b.sums)) - scorer_.cost(a.sums) -
                            scorer_.cost(b.sums);
        return {cost / node_weight_,
                (bits(a.weight + b.weight) - bits(a.weight) - bits(b.weight)) / node_weight_};
    }

    Pair best_pair(std::size_t barred) {
        std::optional<Pair> best;
        for (std::size_t a = 0; a < groups().size(); ++a) {
            for (std::size_t b = a + 1; b < groups().size() && a != barred; ++b) {
                const SplitScore& lost = pairs_.score(a, b);
                const SplitScore score{score_.gain - lost.gain,
                                       score_.split_info - lost.split_info};
                if (b != barred &&
                    (!best || worth(score) >= worth(best->score) - tie * half_of_start_ ||
                     (score.gain >= half_of_start_ && best->score.gain < half_of_start_))) {
                    best = Pair{a, b, score};
                }
            }
        }
        return best.value();
    }

    PairedGroups<SplitScore> pairs_;
    SplitScore score_;
    double half_of_start_;
    const Scorer& scorer_;
    const Policy& policy_;
    double node_weight_;
};

// The candidate has a branch for each group, and a last one for the values of `rest`.
Candidate candidate_of(const ValueGroups& groups, const ValueGroup& rest, SplitHistogram histogram,
                       const Scorer& scorer, const Policy& policy) {
    Candidate candidate;
    Split& split = candidate.split;
    split = split_of_groups(groups);
    split.rest = rest.values.empty() ? no_branch : split.branches++;
    const Histogram by_branch =
        regroup(histogram.known, [&](Code v) { return split.branch_of_known(v); });
    histogram.known = by_branch;
    candidate.score = scorer.score(histogram);
    candidate.merit = candidate.score.gain;
    candidate.usable = count_large_enough(groups, policy) >= 2;
    return candidate;
}

} // namespace

Candidate group_as_c45(const SplitHistogram& histogram, const Scorer& scorer, const Policy& policy,
                       const Workers& workers) {
    ValueGroups groups;
    ValueGroup nearly_absent;
    for (ValueGroup& group : single_values(histogram.known, scorer)) {
        if (scorer.unit().real(group.rows) <= 0.5 && group.values.front() != unknown_value) {
            nearly_absent.absorb(group);
        } else {
            groups.push_back(std::move(group));
        }
    }
    if (!scorer.is_variance()) {
        merge_pure_groups(groups);
    }
    pool_light_groups(groups);

    const SplitScore start = candidate_of(groups, nearly_absent, histogram, scorer, policy).score;
    Merger merger(std::move(groups), start, histogram, scorer, policy);
    while (merger.merge_best_pair()) {
        workers.checkpoint();
    }
    return candidate_of(merger.groups(), nearly_absent, histogram, scorer, policy);
}

} // namespace dt
