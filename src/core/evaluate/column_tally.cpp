#include "core/evaluate/column_tally.hpp"

#include "core/data/schema.hpp"
#include "core/engine/summary_bins.hpp"
#include "core/evaluate/stability.hpp"

namespace dt {

ColumnTally::ColumnTally(const Feature& feature)
    : converter_(feature, Unseen::Missing),
      categories_(feature.ordered ? 0 : feature.categories.size(), 0) {}

void ColumnTally::add(const Value& value, double weight, const Workers& workers) {
    const Feature& feature = converter_.feature();
    const Input input = converter_.convert(value);
    if (!input.known) {
        (counts_as_null(feature, value) ? nulls_ : unseen_) += weight;
    } else if (feature.ordered) {
        ordered_.add(input.point.key, weight, workers);
    } else {
        categories_[input.point.key] += weight;
    }
}

void ColumnTally::sum_up_ordered(FeatureSummary& summary, double total, std::uint64_t rows,
                                 const Workers& workers) const {
    constexpr double whole = 0x1p52;
    const KeyWeights::Settled keys = ordered_.settled(workers);
    Buffer<Amount> cells;
    for (const double weight : keys.weights) {
        cells.push_back(std::llround(weight / total * whole));
    }
    for (const SummaryBin bin :
         summary_bins(cells, std::llround(whole / static_cast<double>(rows)))) {
        summary.lowest = {keys.ranges.front().lowest};
        summary.bounds.push_back({keys.ranges[bin.end - 1].highest});
        summary.shares.push_back(static_cast<double>(bin.weight) / whole);
    }
}

// The model's categories were fixed before these rows came, so the unseen need no estimate.
void ColumnTally::sum_up_categories(FeatureSummary& summary, double total) const {
    std::vector<double> others(categories_.size() >= few_categories ? few_categories : 1);
    for (std::uint32_t code = 0; code < categories_.size(); ++code) {
        if (const double share = categories_[code] / total; share >= common_category_share) {
            summary.categories.push_back(code);
            summary.shares.push_back(share);
        } else {
            others[code % others.size()] += share;
        }
    }
    summary.shares.insert(summary.shares.end(), others.begin(), others.end());
    summary.unseen = unseen_ / total;
}

FeatureSummary ColumnTally::summary(double total, std::uint64_t rows,
                                    const Workers& workers) const {
    FeatureSummary summary;
    summary.nulls = nulls_ / total;
    converter_.feature().ordered ? sum_up_ordered(summary, total, rows, workers)
                                 : sum_up_categories(summary, total);
    return summary;
}

} // namespace dt
