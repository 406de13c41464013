#include "core/grow/chaid_groups.hpp"

#include "core/grow/threshold.hpp"
#include "core/grow/value_groups.hpp"
#include "core/histogram/significance.hpp"

namespace dt {
namespace {

double log_of(std::size_t count) {
    return std::log(static_cast<double>(count));
}

double log_sum(double a, double b) {
    const auto [low, high] = std::minmax(a, b);
    return low == -HUGE_VAL ? high : high + std::log1p(std::exp(low - high));
}

double log_choose(std::size_t n, std::size_t k) {
    double sum = k > n ? -HUGE_VAL : 0;
    for (std::size_t i = 1; i <= k && k <= n; ++i) {
        sum += log_of(n - k + i) - log_of(i);
    }
    return sum;
}

double log_stirling(std::size_t n, std::size_t k) {
    std::vector<double> row(k + 1, -HUGE_VAL);
    row[1] = 0;
    for (std::size_t items = 2; items <= n; ++items) {
        for (std::size_t sets = std::min(items, k); sets > 1; --sets) {
            row[sets] = log_sum(log_of(sets) + row[sets], row[sets - 1]);
        }
    }
    return row[k];
}

bool is_higher(double log_p, double other) {
    return log_p > other + 1e-12 * (1 + std::abs(log_p));
}

class ChaidMerger {
public:
    ChaidMerger(ValueGroups groups, bool ordered, const Scorer& scorer, const Policy& policy,
                const Workers& workers)
        : ordered_(ordered), scorer_(scorer), policy_(policy), workers_(workers),
          pairs_(std::move(groups), [this](const ValueGroup& a, const ValueGroup& b) {
              workers_.checkpoint();
              return log_p({{{}, a.sums, a.weight, a.rows}, {{}, b.sums, b.weight, b.rows}});
          }) {}

    [[nodiscard]] double log_p(const ValueGroups& groups) const {
        SplitHistogram histogram;
        Sums sums;
        for (const ValueGroup& group : groups) {
            sums = add_histograms(sums, group.sums);
            histogram.known_weight += group.weight;
        }
        const Histogram entries = histogram_of_groups(groups);
        histogram.known = entries;
        histogram.known_sums = sums;
        return policy_.is_regression()
                   ? f_test_log_p(histogram, scorer_.unit(), policy_.schema.numbers)
                   : chi_square(histogram, scorer_).log_p();
    }

    ValueGroups merged() {
        if (policy_.options.exhaustive) {
            return best_stage();
        }
        const double log_alpha = std::log(policy_.options.alpha_merge);
        while (pairs_.size() > 2 && merge_most_alike(no_group, log_alpha)) {
        }
        return pairs_.groups();
    }

    ValueGroups without_small_groups() {
        const ValueGroups& groups = pairs_.groups();
        while (groups.size() > 1) {
            const auto smallest = std::ranges::min_element(groups, {}, &ValueGroup::rows);
            if (smallest->rows >= policy_.min_leaf) {
                break;
            }
            merge_most_alike(smallest - groups.begin(), -HUGE_VAL);
        }
        return groups;
    }

    ValueGroups at_most(std::size_t count) {
        while (pairs_.size() > count) {
            merge_most_alike(no_group, -HUGE_VAL);
        }
        return pairs_.groups();
    }

    // The unknown joins its most similar group or stays apart, whichever is more significant.
    void place_unknown(ValueGroups& groups, const ValueGroup& unknown) const {
        ValueGroups joined = groups;
        std::size_t nearest = 0;
        double highest = -HUGE_VAL;
        for (std::size_t i = 0; i < groups.size(); ++i) {
            if (const double alike = log_p({groups[i], unknown}); is_higher(alike, highest)) {
                highest = alike;
                nearest = i;
            }
        }
        joined[nearest].absorb(unknown);
        groups.push_back(unknown);
        if (unknown.rows < policy_.min_leaf || groups.size() > policy_.most_branches ||
            !is_higher(log_p(joined), log_p(groups))) {
            groups = std::move(joined);
        }
    }

private:
    static constexpr std::size_t no_group = SIZE_MAX;

    // Merges the pair with the highest log p, if it exceeds `above`. A `member` must be in it.
    bool merge_most_alike(std::size_t member, double above) {
        std::optional<std::pair<std::size_t, std::size_t>> best;
        for (std::size_t a = 0; a < pairs_.size(); ++a) {
            const std::size_t end = ordered_ ? std::min(a + 2, pairs_.size()) : pairs_.size();
            for (std::size_t b = a + 1; b < end; ++b) {
                if ((member == no_group || member == a || member == b) &&
                    is_higher(pairs_.score(a, b), above)) {
                    above = pairs_.score(a, b);
                    best = {a, b};
                }
            }
        }
        if (best) {
            pairs_.merge(best->first, best->second);
        }
        return best.has_value();
    }

    ValueGroups best_stage() {
        ValueGroups best = pairs_.groups();
        double lowest = log_p(best);
        while (pairs_.size() > 2 && merge_most_alike(no_group, -HUGE_VAL)) {
            if (const double stage = log_p(pairs_.groups()); !is_higher(stage, lowest)) {
                lowest = stage;
                best = pairs_.groups();
            }
        }
        return best;
    }

    bool ordered_;
    const Scorer& scorer_;
    const Policy& policy_;
    const Workers& workers_;
    PairedGroups<double> pairs_;
};

Split split_of_ranges(const ValueGroups& groups, const Domain& domain, ThresholdRule rule) {
    Split split;
    split.rest = 0;
    std::optional<Code> below;
    for (const ValueGroup& group : groups) {
        std::vector<Code> values = group.values;
        std::sort(values.begin(), values.end());
        if (values.back() == unknown_value) {
            split.unknown = split.branches;
            values.pop_back();
        }
        if (below && !values.empty()) {
            add_threshold(split, domain, rule, {*below, values.front()});
        }
        below = values.empty() ? below : values.back();
        ++split.branches;
    }
    return split;
}

} // namespace

double log_bonferroni(Scale scale, std::size_t categories, std::size_t groups, bool exhaustive) {
    if (exhaustive) {
        const double pairs = log_choose(categories, 2);
        return scale == Scale::Nominal ? pairs + log_of(categories + 1) : pairs;
    }
    switch (scale) {
    case Scale::Ordered:
        return log_choose(categories - 1, groups - 1);
    case Scale::Floating:
        return log_sum(log_choose(categories - 2, groups - 2),
                       log_of(groups) + log_choose(categories - 2, groups - 1));
    case Scale::Nominal:
        break;
    }
    return log_stirling(categories, groups);
}

Candidate group_as_chaid(const SplitHistogram& histogram, const Domain& domain,
                         const Scorer& scorer, const Policy& policy, const Workers& workers) {
    const bool ordered = domain.feature.ordered;
    ValueGroups groups = single_values(histogram.known, scorer);
    if (!ordered) {
        pool_light_groups(groups);
    }
    const std::size_t categories = groups.size();
    std::optional<ValueGroup> floating;
    if (ordered && groups.back().values.front() == unknown_value) {
        floating = std::move(groups.back());
        groups.pop_back();
    }

    const auto merger = [&] { return ChaidMerger(groups, ordered, scorer, policy, workers); };
    groups = merger().merged();
    groups = merger().without_small_groups();
    groups = merger().at_most(policy.most_branches);
    if (floating) {
        merger().place_unknown(groups, *floating);
    }
    Candidate candidate;
    if (groups.size() < 2 || groups.front().rows < policy.min_leaf) {
        return candidate;
    }

    const Scale scale = floating ? Scale::Floating : ordered ? Scale::Ordered : Scale::Nominal;
    const double log_p = merger().log_p(groups) + log_bonferroni(scale, categories, groups.size(),
                                                                 policy.options.exhaustive);
    candidate.usable = std::min(log_p, 0.0) <= std::log(policy.options.alpha_split);
    if (candidate.usable) {
        const Histogram by_group = histogram_of_groups(groups);
        SplitHistogram grouped = histogram;
        grouped.known = by_group;
        candidate.score = scorer.score(grouped);
        candidate.merit = -log_p;
        candidate.split = ordered ? split_of_ranges(groups, domain, policy.options.threshold)
                                  : split_of_groups(groups);
    }
    return candidate;
}

} // namespace dt
