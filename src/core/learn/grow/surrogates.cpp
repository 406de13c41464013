#include "core/learn/grow/surrogates.hpp"

#include <array>

#include "core/learn/grow/threshold.hpp"

namespace dt {
namespace {

constexpr std::size_t most_surrogates = 5;
constexpr double least_side = 2;

using Sides = std::array<Amount, 2>;

struct Mimic {
    Amount agreement = 0; // the weight that it sends the right way; its own unknowns are wrong
    Test test;
};

Sides sides_of(Cells cells) {
    return {amount_in(cells, 0), amount_in(cells, 1)};
}

Mimic mimic_by_cut(Cells known, const Domain& domain, const Policy& policy) {
    const Sides all = sides_of(known);
    const Amount least = policy.at_least(least_side);
    Sides low{};
    Mimic best;
    Cut cut;
    BranchId low_branch = 0;
    for (std::size_t i = 0; i + 1 < known.size(); ++i) {
        low.at(known[i].slot) += known[i].amount;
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
        add_threshold(best.test, domain, policy.options.threshold, cut);
        best.test.routes.front().branch = low_branch;
        best.test.rest = 1 - low_branch;
    }
    return best;
}

Mimic mimic_by_categories(Cells known, BranchId majority) {
    Mimic mimic;
    mimic.test.kind = Test::Kind::Groups;
    while (!known.empty()) {
        const Cells value = take_value(known);
        const Sides sides = sides_of(value);
        const BranchId side = sides.at(1 - majority) > sides.at(majority) ? 1 - majority : majority;
        mimic.test.routes.push_back({value.front().value, side});
        mimic.agreement += sides.at(side);
    }
    return mimic;
}

} // namespace

std::vector<Test> find_surrogates(TableSource& source, NodeId node, const Test& test,
                                  std::span<const FeatureId> features, const Policy& policy,
                                  std::size_t worker) {
    std::vector<Mimic> mimics;
    source.count_branches(node, test, features, worker, [&](std::size_t position, Cells table) {
        const FeatureId feature = features[position];
        const Domain& domain = policy.schema.domains[feature];
        const Sides all = sides_of(table);
        const BranchId majority = all[1] > all[0] ? 1 : 0;
        Mimic mimic = domain.feature.ordered ? mimic_by_cut(known_cells(table), domain, policy)
                                             : mimic_by_categories(known_cells(table), majority);
        mimic.test.feature = feature;
        if (feature != test.feature && mimic.agreement > all.at(majority)) {
            mimics.push_back(std::move(mimic));
        }
    });
    std::sort(mimics.begin(), mimics.end(), [](const Mimic& a, const Mimic& b) {
        return std::pair(-a.agreement, a.test.feature) < std::pair(-b.agreement, b.test.feature);
    });
    std::vector<Test> surrogates;
    for (std::size_t i = 0; i < std::min(mimics.size(), most_surrogates); ++i) {
        surrogates.push_back(std::move(mimics[i].test));
    }
    return surrogates;
}

} // namespace dt
