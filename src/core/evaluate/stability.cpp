#include "core/evaluate/stability.hpp"

#include <cmath>
#include <numeric>

namespace dt {

double stability_index(const Distribution& then, const Distribution& now) {
    const double total_then = std::accumulate(then.weights.begin(), then.weights.end(), 0.0);
    const double total_now = std::accumulate(now.weights.begin(), now.weights.end(), 0.0);
    double index = 0;
    for (std::size_t bin = 0; bin < then.weights.size(); ++bin) {
        const double share_then = total_then > 0 ? then.weights[bin] / total_then : 0;
        const double share_now = now.weights[bin] / total_now;
        // Half a row never makes the smaller side the larger.
        const double before = std::max(share_then, std::min(share_now, 0.5 / then.rows));
        const double after = std::max(share_now, std::min(share_then, 0.5 / now.rows));
        index += before == after ? 0 : (after - before) * std::log(after / before);
    }
    return index;
}

bool counts_as_null(const Feature& feature, const Value& value) {
    return value.is_null || !feature.has_categories() ||
           (!is_textual(value.type) && !key_from_bits(value.type, value.bits));
}

FeatureDrift::FeatureDrift(const Feature& feature, const FeatureSummary& summary)
    : summary_(&summary), converter_(feature, Unseen::Missing),
      bin_of_category_(feature.ordered ? 0 : feature.categories.size()),
      weights_(summary.shares.size() + 2) {
    const std::size_t listed = summary.categories.size();
    for (std::size_t code = 0; code < bin_of_category_.size(); ++code) {
        bin_of_category_[code] = listed + code % (summary.shares.size() - listed);
    }
    for (std::uint32_t bin = 0; bin < summary.categories.size(); ++bin) {
        bin_of_category_[summary.categories[bin]] = bin;
    }
    for (const Point bound : summary.bounds) {
        bounds_.push_back(bound.key);
    }
}

std::size_t FeatureDrift::bin_of(const Value& value) const {
    const Feature& feature = converter_.feature();
    const std::size_t nulls = summary_->shares.size();
    const std::size_t unseen = nulls + 1;
    const Input input = converter_.convert(value);
    if (!input.known) {
        return counts_as_null(feature, value) ? nulls : unseen;
    }
    if (!feature.ordered) {
        return bin_of_category_[input.point.key];
    }
    // Counting the bounds is faster than a search, whose branches cannot be predicted.
    std::size_t bin = 0;
    for (const Key bound : bounds_) {
        bin += bound < input.point.key ? 1 : 0;
    }
    return bin == bounds_.size() || input.point.key < summary_->lowest.key ? unseen : bin;
}

void FeatureDrift::add(const ColumnBatch& column, Type type, std::span<const double> weights) {
    for (std::size_t row = 0; row < weights.size(); ++row) {
        weights_[bin_of(column.value(row, type))] += weights[row];
    }
}

std::vector<double> FeatureDrift::shares_then() const {
    std::vector<double> shares = summary_->shares;
    shares.insert(shares.end(), {summary_->nulls, summary_->unseen});
    return shares;
}

} // namespace dt
