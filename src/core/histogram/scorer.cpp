#include "core/histogram/scorer.hpp"

namespace dt {
namespace {

template <class Terms>
double cost_of(Entries group, FixedPoint unit, Amount weight) {
    const Terms terms(unit, weight);
    Term sum = 0;
    for (const Entry& entry : group) {
        sum += terms.term(entry.amount);
    }
    return terms.cost(weight, sum);
}

} // namespace

Scorer::Scorer(Impurity impurity, FixedPoint unit, std::size_t classes,
               std::vector<double> class_weights)
    : impurity_(impurity), unit_(unit), class_weights_(std::move(class_weights)), sides_(classes) {
    for (const double factor : class_weights_) {
        inverse_class_weights_.push_back(1 / factor);
    }
}

Amount Scorer::weight(Entries entries) const {
    if (kind_ != Kind::Classes) {
        return amount_in(entries, weight_statistic);
    }
    Amount weight = 0;
    for (const Entry& entry : entries) {
        weight += entry.amount;
    }
    return weight;
}

Amount Scorer::rows(Entries entries) const {
    if (class_weights_.empty()) {
        return weight(entries);
    }
    Amount rows = 0;
    for (const Entry& entry : entries) {
        rows += rows_in(entry, rows_per_weight());
    }
    return rows;
}

// The totals are added up from the rounded entries, so that a sweep ends with nothing left over.
void Scorer::apply_class_weights(Entries& histogram, Entries& sums) {
    weighted_.assign(histogram.begin(), histogram.end());
    weighted_sums_.assign(sums.begin(), sums.end());
    for (const Entry& sum : sums) {
        sides_[sum.statistic].low = 0;
    }
    for (Entry& entry : weighted_) {
        entry.amount = std::max<Amount>(
            1, std::llround(static_cast<double>(entry.amount) * class_weights_[entry.statistic]));
        sides_[entry.statistic].low += entry.amount;
    }
    for (Entry& sum : weighted_sums_) {
        sum.amount = sides_[sum.statistic].low;
    }
    histogram = weighted_;
    sums = weighted_sums_;
}

SplitHistogram Scorer::prepare(Entries histogram, Entries sums) {
    if (!class_weights_.empty()) {
        apply_class_weights(histogram, sums);
    }
    SplitHistogram prepared{
        known_entries(histogram), unknown_entries(histogram), sums, sums, 0, weight(sums)};
    prepared.known_weight = prepared.total_weight - weight(prepared.unknown);
    if (is_variance()) {
        mean_ = sum_unit_.real(amount_in(sums, sum_statistic)) / unit_.real(prepared.total_weight);
    }
    if (!prepared.unknown.empty()) {
        unknown_sums_.assign(prepared.unknown.begin(), prepared.unknown.end());
        for (Entry& entry : unknown_sums_) {
            entry.value = 0;
        }
        known_sums_ = subtract_histogram(sums, unknown_sums_);
        prepared.known_sums = known_sums_;
    }
    return prepared;
}

double Scorer::cost(Entries group) const {
    if (rates_ && !group.empty()) {
        return -rates_->saving(weight(group), amount_in(group, sum_statistic),
                               rates_->centre + rates_->spread * mean_);
    }
    if (is_variance()) {
        const double size = unit_.real(weight(group));
        const double excess = sum_unit_.real(amount_in(group, sum_statistic)) - mean_ * size;
        return group.empty() ? 0 : -excess * excess / size;
    }
    if (group.size() <= 1) {
        return 0;
    }
    return impurity_ == Impurity::Entropy ? cost_of<EntropyTerms>(group, unit_, weight(group))
                                          : cost_of<GiniTerms>(group, unit_, weight(group));
}

double Scorer::impurity(Entries group) const {
    return weight(group) == 0 ? 0 : cost(group) / unit_.real(weight(group));
}

SplitScore Scorer::score(const SplitHistogram& histogram) const {
    if (histogram.known.empty()) {
        return {};
    }
    const EntropyTerms spread(unit_, histogram.total_weight);
    Term branch_terms = spread.term(histogram.total_weight - histogram.known_weight);
    double branch_costs = 0;
    for (Entries rest = histogram.known; !rest.empty();) {
        const Entries branch = take_value(rest);
        branch_costs += cost(branch);
        branch_terms += spread.term(weight(branch));
    }
    return {gain(cost(histogram.known_sums) - branch_costs, histogram.total_weight),
            spread.cost(histogram.total_weight, branch_terms) / unit_.real(histogram.total_weight)};
}

double Scorer::saving(Entries histogram) {
    const Sums sums = sums_of(histogram);
    const SplitHistogram prepared = prepare(histogram, sums);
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
