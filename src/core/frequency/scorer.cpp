#include "core/frequency/scorer.hpp"

namespace dt {
namespace {

template <class Terms>
double cost_of(Cells group, FixedPoint unit, Amount weight) {
    const Terms terms(unit, weight);
    Term sum = 0;
    for (const Cell& cell : group) {
        sum += terms.term(cell.amount);
    }
    return terms.cost(weight, sum);
}

} // namespace

Amount Scorer::weight(Cells cells) const {
    Amount weight = 0;
    for (const Cell& cell : cells) {
        weight += cell.amount;
    }
    return weight;
}

SplitTable Scorer::prepare(Cells table, Cells sums) {
    SplitTable prepared{known_cells(table), unknown_cells(table), sums, 0, weight(sums)};
    prepared.known_weight = prepared.total_weight - weight(prepared.unknown);
    if (!prepared.unknown.empty()) {
        known_sums_.clear();
        auto unknown = prepared.unknown.begin();
        for (Cell cell : sums) {
            if (unknown != prepared.unknown.end() && unknown->slot == cell.slot) {
                cell.amount -= (unknown++)->amount;
            }
            if (cell.amount != 0) {
                known_sums_.push_back(cell);
            }
        }
        prepared.known_sums = known_sums_;
    }
    return prepared;
}

double Scorer::cost(Cells group) const {
    if (group.size() <= 1) {
        return 0;
    }
    return impurity_ == Impurity::Entropy ? cost_of<EntropyTerms>(group, unit_, weight(group))
                                          : cost_of<GiniTerms>(group, unit_, weight(group));
}

double Scorer::impurity(Cells group) const {
    return group.empty() ? 0 : cost(group) / unit_.real(weight(group));
}

SplitScore Scorer::score(const SplitTable& table) const {
    if (table.known.empty()) {
        return {};
    }
    const EntropyTerms spread(unit_, table.total_weight);
    Term branch_terms = spread.term(table.total_weight - table.known_weight);
    double branch_costs = 0;
    for (Cells rest = table.known; !rest.empty();) {
        const Cells branch = take_value(rest);
        branch_costs += cost(branch);
        branch_terms += spread.term(weight(branch));
    }
    return {gain(cost(table.known_sums) - branch_costs, table.total_weight),
            spread.cost(table.total_weight, branch_terms) / unit_.real(table.total_weight)};
}

SplitScore Scorer::score(double saving, Amount low, Amount high, Amount total_weight) const {
    const EntropyTerms spread(unit_, total_weight);
    const Term branch_terms =
        spread.term(low) + spread.term(high) + spread.term(total_weight - low - high);
    return {gain(saving, total_weight),
            spread.cost(total_weight, branch_terms) / unit_.real(total_weight)};
}

} // namespace dt
