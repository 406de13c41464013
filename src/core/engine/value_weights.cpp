#include "core/engine/value_weights.hpp"

#include <bit>
#include <functional>

#include "core/engine/summary_bins.hpp"

namespace dt {

ValueWeights::ValueWeights(const Schema& schema)
    : schema_(&schema), columns_(schema.domains.size()) {
    constexpr int cell_bits = 8;
    for (std::size_t i = 0; i < columns_.size(); ++i) {
        const Domain& domain = schema.domains[i];
        if (!domain.feature.part && domain.feature.use == Feature::Use::Splits) {
            Column& column = columns_[i];
            column.shift = domain.feature.ordered
                               ? std::max<int>(std::bit_width(domain.levels), cell_bits) - cell_bits
                               : 0;
            column.cells.assign(
                (domain.levels == 0 ? 0 : ((domain.levels - 1) >> column.shift) + 1) + 1, 0);
        }
    }
}

void ValueWeights::add(const Dataset& data, Row first, Row end) {
    constexpr Row rows_in_cache = 512;
    const Amount one = schema_->weights.one();
    for (Row start = first, stop = 0; start < end; start = stop) {
        stop = start + std::min(rows_in_cache, end - start);
        for (std::size_t feature = 0; feature < columns_.size(); ++feature) {
            const CodeColumn& codes = data.columns[feature];
            Buffer<Amount>& cells = columns_[feature].cells;
            if (cells.empty()) {
                continue;
            }
            if (codes.narrow != nullptr && data.weights.empty()) {
                const std::size_t stride = codes.stride;
                for (std::size_t at = start * stride; at < stop * stride; at += stride) {
                    cells[codes.narrow[at]] += one;
                }
                continue;
            }
            for (Row row = start; row < stop; ++row) {
                add(feature, codes[row], data.weight(row));
            }
        }
    }
}

void ValueWeights::add(std::size_t feature, Code code, Amount weight) {
    auto& [shift, cells] = columns_[feature];
    if (!cells.empty()) {
        (code < schema_->domains[feature].levels ? cells[code >> shift] : cells.back()) += weight;
    }
}

void ValueWeights::merge(const ValueWeights& other) {
    for (std::size_t i = 0; i < columns_.size(); ++i) {
        Buffer<Amount>& cells = columns_[i].cells;
        std::ranges::transform(cells, other.columns_[i].cells, cells.begin(), std::plus());
    }
}

void ValueWeights::sum_up_ordered(FeatureSummary& summary) const {
    const Domain& domain = schema_->domains[summary.feature];
    const auto& [shift, cells] = columns_[summary.feature];
    const Amount mean_row = schema_->total_weight / static_cast<Amount>(schema_->rows);
    for (const SummaryBin bin : summary_bins(std::span(cells).first(cells.size() - 1), mean_row)) {
        const std::size_t end = std::min<std::size_t>(bin.end << shift, domain.levels);
        summary.lowest = {domain.lowest_keys.front()};
        summary.bounds.push_back({domain.upper_keys()[end - 1]});
        summary.shares.push_back(share(bin.weight));
    }
}

// By Good and Turing's estimate, new categories will be as common as those that came only once.
void ValueWeights::sum_up_categories(FeatureSummary& summary) const {
    const Buffer<Amount>& cells = columns_[summary.feature].cells;
    const Amount mean_row = schema_->total_weight / static_cast<Amount>(schema_->rows);
    Amount once = 0;
    std::vector<Amount> others(cells.size() > few_categories ? few_categories : 1);
    for (std::uint32_t code = 0; code + 1 < cells.size(); ++code) {
        const bool is_common = share(cells[code]) >= common_category_share;
        if (is_common && (cells[code] > mean_row || cells.size() <= few_categories)) {
            summary.categories.push_back(code);
            summary.shares.push_back(share(cells[code]));
        } else {
            (cells[code] <= mean_row ? once : others[code % others.size()]) += cells[code];
        }
    }
    summary.unseen = share(once);
    for (const Amount weight : others) {
        summary.shares.push_back(share(weight));
    }
}

std::vector<FeatureSummary> ValueWeights::summaries() const {
    std::vector<FeatureSummary> all;
    for (std::uint32_t feature = 0; feature < columns_.size(); ++feature) {
        if (!columns_[feature].cells.empty()) {
            FeatureSummary& summary = all.emplace_back();
            summary.feature = feature;
            summary.nulls = share(columns_[feature].cells.back());
            schema_->domains[feature].feature.ordered ? sum_up_ordered(summary)
                                                      : sum_up_categories(summary);
        }
    }
    return all;
}

Summaries summaries_of(const ValueWeights& weights, const Schema& schema) {
    return {static_cast<double>(schema.rows),
            schema.weights.real(schema.heaviest_weight) / schema.real_weight(),
            weights.summaries(),
            {}};
}

} // namespace dt
