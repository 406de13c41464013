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

Scorer::Scorer(Impurity impurity, FixedPoint unit, std::size_t classes, std::vector<double> factors)
    : impurity_(impurity), unit_(unit), factors_(std::move(factors)), sides_(classes) {
    for (const double factor : factors_) {
        inverse_factors_.push_back(1 / factor);
    }
}

Amount Scorer::weight(Cells cells) const {
    if (is_variance()) {
        return amount_in(cells, weight_slot);
    }
    Amount weight = 0;
    for (const Cell& cell : cells) {
        weight += cell.amount;
    }
    return weight;
}

Amount Scorer::rows(Cells cells) const {
    if (factors_.empty()) {
        return weight(cells);
    }
    Amount rows = 0;
    for (const Cell& cell : cells) {
        rows += rows_in(cell, rows_per_weight());
    }
    return rows;
}

// The totals are added up from the rounded cells, so that a sweep ends with nothing left over.
void Scorer::steer(Cells& table, Cells& sums) {
    steered_.assign(table.begin(), table.end());
    steered_sums_.assign(sums.begin(), sums.end());
    for (const Cell& sum : sums) {
        sides_[sum.slot].low = 0;
    }
    for (Cell& cell : steered_) {
        cell.amount = std::max<Amount>(
            1, std::llround(static_cast<double>(cell.amount) * factors_[cell.slot]));
        sides_[cell.slot].low += cell.amount;
    }
    for (Cell& sum : steered_sums_) {
        sum.amount = sides_[sum.slot].low;
    }
    table = steered_;
    sums = steered_sums_;
}

SplitTable Scorer::prepare(Cells table, Cells sums) {
    if (!factors_.empty()) {
        steer(table, sums);
    }
    SplitTable prepared{known_cells(table), unknown_cells(table), sums, sums, 0, weight(sums)};
    prepared.known_weight = prepared.total_weight - weight(prepared.unknown);
    if (is_variance()) {
        mean_ = sum_unit_.real(amount_in(sums, sum_slot)) / unit_.real(prepared.total_weight);
    }
    if (!prepared.unknown.empty()) {
        unknown_sums_.assign(prepared.unknown.begin(), prepared.unknown.end());
        for (Cell& cell : unknown_sums_) {
            cell.value = 0;
        }
        known_sums_ = subtract_table(sums, unknown_sums_);
        prepared.known_sums = known_sums_;
    }
    return prepared;
}

double Scorer::cost(Cells group) const {
    if (is_variance()) {
        const double size = unit_.real(weight(group));
        const double excess = sum_unit_.real(amount_in(group, sum_slot)) - mean_ * size;
        return group.empty() ? 0 : -excess * excess / size;
    }
    if (group.size() <= 1) {
        return 0;
    }
    return impurity_ == Impurity::Entropy ? cost_of<EntropyTerms>(group, unit_, weight(group))
                                          : cost_of<GiniTerms>(group, unit_, weight(group));
}

double Scorer::impurity(Cells group) const {
    return weight(group) == 0 ? 0 : cost(group) / unit_.real(weight(group));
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

double Scorer::saving(Cells table) {
    const Sums sums = sums_of(table);
    const SplitTable prepared = prepare(table, sums);
    return score(prepared).gain * unit_.real(prepared.total_weight);
}

SplitScore Scorer::score(double saving, Amount low, Amount high, Amount total_weight) const {
    const EntropyTerms spread(unit_, total_weight);
    const Term branch_terms =
        spread.term(low) + spread.term(high) + spread.term(total_weight - low - high);
    return {gain(saving, total_weight),
            spread.cost(total_weight, branch_terms) / unit_.real(total_weight)};
}

} // namespace dt
