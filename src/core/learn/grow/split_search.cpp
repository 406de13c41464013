#include "core/learn/grow/split_search.hpp"

#include <numbers>

#include "core/learn/grow/c45_groups.hpp"
#include "core/learn/grow/chaid_groups.hpp"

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
void give_unknown_its_branch(Test& test) {
    if (!test.routes.empty() && test.routes.back().value == unknown_value) {
        test.unknown = test.routes.back().branch;
        test.routes.pop_back();
    }
}

} // namespace

Stakes SplitSearch::stakes_at(const Totals& node) {
    const double impurity = policy_->impurity_of(node, scorer_);
    return {policy_->gain_tolerance(impurity), policy_->price_of_bit(impurity)};
}

Candidate SplitSearch::best(FeatureId feature, Cells table, const Totals& node, Stakes stakes) {
    const Cells telling = policy_->options.missing == Missing::Learned ? table : known_cells(table);
    if (telling.empty() || telling.front().value == telling.back().value) {
        Candidate none;
        none.exhausted = true;
        return none;
    }
    if (policy_->newton) {
        scorer_.terms = {node.bounds, policy_->directions[feature]};
    }
    Candidate candidate =
        best_of_kind(policy_->schema.domains[feature], scorer_.prepare(table, node.sums), stakes);
    give_unknown_its_branch(candidate.test);
    candidate.test.feature = feature;
    candidate.usable =
        candidate.usable && candidate.score.gain >= policy_->least_gain() - stakes.tolerance;
    return candidate;
}

Candidate SplitSearch::best_of_kind(const Domain& domain, const SplitTable& table, Stakes stakes) {
    const Options& options = policy_->options;
    const SplitTable values =
        options.missing == Missing::Learned ? table.with_unknown_as_value() : table;
    if (policy_->tests_significance) {
        return group_as_chaid(values, domain, scorer_, *policy_, *workers_);
    }
    if (domain.feature.ordered) {
        return best_cut(table, stakes);
    }
    if (options.categories == Categories::Binary) {
        return subsets_.best(values, scorer_, *policy_, stakes);
    }
    if (options.categories == Categories::Grouped && domain.levels > 2) {
        return group_as_c45(values, scorer_, *policy_, *workers_);
    }
    return branch_per_value(values);
}

// C4.5 asks for a tenth of the average class, up to 25, to keep cuts from peeling off a few rows.
Amount SplitSearch::least_side(const SplitTable& table) const {
    if (!policy_->follows_j48) {
        return policy_->min_leaf;
    }
    constexpr double most_asked = 25;
    const double tenth = 0.1 * scorer_.unit().real(scorer_.rows(table.known_sums)) /
                         static_cast<double>(policy_->schema.target.classes.size());
    return std::max(policy_->min_leaf, policy_->at_least(std::min(tenth, most_asked)));
}

Candidate SplitSearch::best_cut(const SplitTable& table, Stakes stakes) {
    const Amount least = least_side(table);
    const double node_weight = scorer_.unit().real(table.total_weight);
    const double margin = stakes.tolerance * node_weight;

    std::size_t admissible = 0;
    const auto search = [&](Cells cells, Cells sums, Cells already_low) {
        BestCut best;
        double to_beat = policy_->takes_zero_gain ? -HUGE_VAL : margin;
        scorer_.sweep(sums, [&](auto& sweep) {
            for (const Cell& cell : already_low) {
                sweep.move_low(cell);
            }
            for_each_cut(cells, sweep, [&](Code below, Code above) {
                if (sweep.low_rows() < least || sweep.high_rows() < least) {
                    return;
                }
                ++admissible;
                const double saving = sweep.saving();
                if (saving > to_beat) {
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
    const bool learns_side = policy_->options.missing == Missing::Learned && !table.unknown.empty();
    const SplitTable swept = learns_side ? table.with_unknown_as_value() : table;
    BestCut best = search(swept.known, swept.known_sums, {});
    if (learns_side) {
        const BestCut other = search(table.known, table.sums, table.unknown);
        const double lead = other.cut.below < best.cut.below ? -margin : margin;
        best = other.low > 0 && (best.low == 0 || other.saving > best.saving + lead) ? other : best;
    }

    Candidate candidate;
    if (best.low == 0) {
        return candidate;
    }
    candidate.score = scorer_.score(best.saving, best.low, best.high, table.total_weight);
    candidate.merit = candidate.score.gain;
    if (policy_->charges_for_tests && stakes.price_of_bit > 0) {
        candidate.merit -=
            stakes.price_of_bit * std::log2(static_cast<double>(admissible)) / node_weight;
    }
    candidate.usable = policy_->takes_zero_gain || candidate.merit > stakes.tolerance;
    candidate.test.branches = 2;
    if (learns_side) {
        candidate.test.unknown = best.unknown_is_low ? 0 : 1;
    }
    if (best.cut.above == unknown_value) {
        candidate.test.rest = 0;
    } else {
        candidate.cut = best.cut;
    }
    return candidate;
}

Candidate SplitSearch::branch_per_value(const SplitTable& table) const {
    Candidate candidate;
    Test& test = candidate.test;
    test.kind = Test::Kind::BranchPerValue;
    test.routes.reserve(table.known.size());
    const Amount one_row = scorer_.unit().one();
    std::size_t large_enough = 0;
    for (Cells rest = table.known; !rest.empty();) {
        const Cells value = take_value(rest);
        test.routes.push_back({value.front().value, test.branches++});
        const Amount rows = scorer_.rows(value);
        large_enough += rows >= policy_->min_leaf ? 1 : 0;
        candidate.whole_branches += rows >= one_row ? 1 : 0;
    }
    candidate.usable = large_enough >= 2;
    if (candidate.usable) {
        candidate.score = scorer_.score(table);
        candidate.merit = candidate.score.gain;
    }
    if (candidate.usable && policy_->charges_for_branches) {
        // By luck alone, 2 ln 2 times the bits saved is a chi-square with these degrees of freedom.
        const auto freedom =
            static_cast<double>((test.branches - 1) * (table.known_sums.size() - 1));
        candidate.merit -=
            freedom / (2 * std::numbers::ln2) / scorer_.unit().real(table.total_weight);
        candidate.usable = candidate.merit > 0;
    }
    return candidate;
}

} // namespace dt
