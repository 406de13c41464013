#include "core/learn/grow/c45_groups.hpp"

#include <map>
#include <optional>

#include "core/learn/grow/value_groups.hpp"

namespace dt {
namespace {

constexpr double least_improvement = 1e-5;
constexpr double tie = 1e-12;

void merge_pure_groups(ValueGroups& groups) {
    ValueGroups merged;
    std::map<Slot, std::size_t> group_of_class;
    for (ValueGroup& group : groups) {
        if (group.sums.size() == 1) {
            const auto [found, is_new] = group_of_class.emplace(group.sums[0].slot, merged.size());
            if (!is_new) {
                merged[found->second].absorb(group);
                continue;
            }
        }
        merged.push_back(std::move(group));
    }
    groups = std::move(merged);
}

class Merger {
public:
    Merger(ValueGroups groups, SplitScore start, const SplitTable& table, const Scorer& scorer,
           const Policy& policy)
        : pairs_(std::move(groups), [this](const auto& a, const auto& b) { return loss(a, b); }),
          score_(start), half_of_start_(start.gain / 2), scorer_(scorer), policy_(policy),
          node_weight_(scorer.unit().real(table.total_weight)) {}

    [[nodiscard]] const ValueGroups& groups() const { return pairs_.groups(); }

    // False once no merge is called for.
    bool merge_best_pair() {
        if (groups().size() <= 2) {
            return false;
        }
        const auto large_enough =
            std::count_if(groups().begin(), groups().end(),
                          [&](const auto& g) { return g.rows >= policy_.min_leaf; });
        const auto heaviest = std::max_element(
            groups().begin(), groups().end(),
            [](const ValueGroup& a, const ValueGroup& b) { return a.weight < b.weight; });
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

    // What merging two groups takes off the gain and the split information.
    [[nodiscard]] SplitScore loss(const ValueGroup& a, const ValueGroup& b) const {
        const auto bits = [&](Amount w) { return EntropyTerms::x_log_x(scorer_.unit().real(w)); };
        const double cost =
            scorer_.cost(add_tables(a.sums, b.sums)) - scorer_.cost(a.sums) - scorer_.cost(b.sums);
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

// The groups and `rest`, whose values take one last branch, as a candidate.
Candidate candidate_of(const ValueGroups& groups, const ValueGroup& rest, SplitTable table,
                       const Scorer& scorer, const Policy& policy) {
    Candidate candidate;
    Test& test = candidate.test;
    test = test_of_groups(groups);
    test.rest = rest.values.empty() ? no_branch : test.branches++;
    const Table by_branch = regroup(table.known, [&](Code v) { return test.branch_of_known(v); });
    table.known = by_branch;
    candidate.score = scorer.score(table);
    candidate.merit = candidate.score.gain;
    candidate.usable = std::count_if(groups.begin(), groups.end(), [&](const ValueGroup& group) {
                           return group.rows >= policy.min_leaf;
                       }) >= 2;
    return candidate;
}

} // namespace

Candidate group_as_c45(const SplitTable& table, const Scorer& scorer, const Policy& policy,
                       const Workers& workers) {
    ValueGroups groups;
    ValueGroup nearly_absent;
    for (ValueGroup& group : single_values(table.known, scorer)) {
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

    const SplitScore start = candidate_of(groups, nearly_absent, table, scorer, policy).score;
    Merger merger(std::move(groups), start, table, scorer, policy);
    while (merger.merge_best_pair()) {
        workers.checkpoint();
    }
    return candidate_of(merger.groups(), nearly_absent, table, scorer, policy);
}

} // namespace dt
