#include "core/grow/surrogates.hpp"

#include <array>

#include "core/grow/threshold.hpp"

namespace dt {
namespace {

constexpr std::size_t most_surrogates = 5;
constexpr double least_side = 2;

using Sides = std::array<Amount, 2>;

struct SurrogateSplit {
    Amount agreement = 0; // the weight that it sends the right way, never with its unknowns
    Split split;
};

Sides sides_of(Entries entries) {
    return {amount_in(entries, 0), amount_in(entries, 1)};
}

SurrogateSplit surrogate_by_cut(Entries known, const Domain& domain, const Policy& policy) {
    const Sides all = sides_of(known);
    const Amount least = policy.at_least(least_side);
    Sides low{};
    SurrogateSplit best;
    Cut cut;
    BranchId low_branch = 0;
    for (std::size_t i = 0; i + 1 < known.size(); ++i) {
        low.at(known[i].statistic) += known[i].amount;
        const Amount low_weight = low[0] + low[1];
        if (known[i].value == known[i + 1].value || low_weight < least ||
            all[0] + all[1] - low_weight < least) {
            continue;
        }
        for (const BranchId side : {0U, 1U}) {
            const Amount agreement = low.at(side) + all.at(1 - side) - low.at(1 - side);
            if (agreement > best.agreement) {
                best.agreement = agreement;
                cut = {known[i].value, known[i + 1].value};
                low_branch = side;
            }
        }
    }
    if (best.agreement > 0) {
        add_threshold(best.split, domain, policy.options.threshold, cut);
        best.split.routes.front().branch = low_branch;
        best.split.rest = 1 - low_branch;
    }
    return best;
}

SurrogateSplit surrogate_by_categories(Entries known, BranchId majority) {
    SurrogateSplit surrogate;
    surrogate.split.kind = Split::Kind::Groups;
    while (!known.empty()) {
        const Entries value = take_value(known);
        const Sides sides = sides_of(value);
        const BranchId side = sides.at(1 - majority) > sides.at(majority) ? 1 - majority : majority;
        surrogate.split.routes.push_back({value.front().value, side});
        surrogate.agreement += sides.at(side);
    }
    return surrogate;
}

} // namespace

std::vector<Split> find_surrogates(HistogramSource& source, NodeId node, const Split& split,
                                   std::span<const FeatureId> features, const Policy& policy,
                                   std::size_t worker) {
    std::vector<SurrogateSplit> candidates;
    source.count_branches(
        node, split, features, worker, [&](std::size_t position, Entries histogram) {
            const FeatureId feature = features[position];
            const Domain& domain = policy.schema.domains[feature];
            const Sides all = sides_of(histogram);
            const BranchId majority = all[1] > all[0] ? 1 : 0;
            SurrogateSplit surrogate =
                domain.feature.ordered
                    ? surrogate_by_cut(known_entries(histogram), domain, policy)
                    : surrogate_by_categories(known_entries(histogram), majority);
            surrogate.split.feature = feature;
            if (feature != split.feature && surrogate.agreement > all.at(majority)) {
                candidates.push_back(std::move(surrogate));
            }
        });
    std::ranges::sort(candidates, {}, [](const SurrogateSplit& surrogate) {
        return std::pair(-surrogate.agreement, surrogate.split.feature);
    });
    std::vector<Split> surrogates;
    for (std::size_t i = 0; i < std::min(candidates.size(), most_surrogates); ++i) {
        surrogates.push_back(std::move(candidates[i].split));
    }
    return surrogates;
}

} // namespace dt
