// Holds each row's gradient for one tree, and adds up those of a node's rows.
#pragma once

#include <cstring>
#include <optional>

#include "core/engine/memory/quantized_counter.hpp"
#include "core/engine/memory/row_parts.hpp"
#include "core/histogram/kernel.hpp"

namespace dt {

// Threads slow each other down if they write to the same one.
constexpr std::size_t cache_line = 64;

// A node's histograms of all one-byte features lie in one buffer, each from its own cache line.
struct BinLayout {
    explicit BinLayout(const Schema& schema) {
        for (const Domain& domain : schema.domains) {
            first_bins.push_back(bins);
            bins += domain.is_narrow() ? (domain.levels + 4) / 4 * 4 : 0;
            features += domain.is_narrow() ? 1 : 0;
        }
    }

    std::vector<std::size_t> first_bins;
    std::size_t bins = 0;
    std::size_t features = 0;
};

template <class Sum>
class GradientCounter {
public:
    // The arguments must outlive it.
    GradientCounter(const Dataset& data, const RowParts& rows, const BinLayout& layout)
        : data_(data), rows_(rows), layout_(layout), format_(data.schema) {}

    // The tree's rows must be at node 0.
    void reset(const Margins& margins, std::size_t margin, const Newton& units, Workers& workers) {
        workers_ = &workers;
        scratch_.resize(std::max(scratch_.size(), workers.size()));
        is_quantized_ = units.is_quantized;
        if (is_quantized_) {
            quantized_.resize(data_.schema.rows);
            margins.quantize(margin, units, quantized_, workers);
            return;
        }
        gradients_.resize(data_.schema.rows);
        rows_.for_each_part(0, workers, [&](std::size_t part, std::size_t) {
            margins.for_each_gradient(margin, rows_.rows(0, part), units,
                                      [&, format = format_, sums = gradients_.data()](
                                          Row row, Amount gradient, Amount hessian) {
                                          sums[row] =
                                              format.pack(data_.weight(row), gradient, hessian);
                                      });
        });
    }

    Sum total(NodeId node) {
        std::vector<Sum> of_parts(rows_.parts());
        rows_.for_each_part(node, *workers_, [&](std::size_t part, std::size_t) {
            const std::span<const Row> rows = rows_.rows(node, part);
            with_contributions(rows, [&](const auto& contributions) {
                Sum sum{};
                for (std::size_t i = 0; i < rows.size(); ++i) {
                    contributions.contribute(i, [&](StatisticId, Sum own) { sum += own; });
                }
                of_parts[part] = sum;
            });
        });
        Sum sum{};
        for (const Sum& of_part : of_parts) {
            sum += of_part;
        }
        return sum;
    }

    // Writes the histograms of these features to their places from `bins`, on the calling thread. A
    // feature of wider codes must come alone.
    void count(NodeId node, std::span<const FeatureId> features, Sum* bins, std::size_t worker) {
        Scratch& scratch = scratch_[worker];
        start(features, bins, scratch);
        for (std::size_t part = 0; part < rows_.parts(); ++part) {
            add(rows_.rows(node, part), scratch);
        }
    }

    // Each thread counts some parts of the rows for all the features, so no row is read twice.
    void count_on_all_threads(NodeId node, std::span<const FeatureId> features, Sum* bins) {
        const bool is_packed = is_quantized_ && 3 * features.size() >= 2 * layout_.features;
        for (std::size_t worker = 0; worker < scratch_.size(); ++worker) {
            scratch_[worker].lanes.clear();
        }
        start(features, bins, scratch_.front());
        workers_->run(rows_.parts(), [&](std::size_t part, std::size_t worker) {
            Scratch& scratch = scratch_[worker];
            if (scratch.lanes.empty()) {
                scratch.bins.resize(layout_.bins);
                start(features, scratch.bins.data(), scratch);
            }
            if (is_packed) {
                scratch.quantized.value().add(rows_.rows(node, part), quantized_.data(), *workers_);
            } else {
                add(rows_.rows(node, part), scratch);
            }
        });
        for (Scratch& scratch : scratch_) {
            if (scratch.quantized) {
                scratch.quantized->widen();
            }
            for (std::size_t i = 0; &scratch != scratch_.data() && i < scratch.lanes.size(); ++i) {
                Sum* sum = scratch_.front().lanes[i].sums;
                for (const Sum& own : std::span(scratch.lanes[i].sums, bins_of(features[i]))) {
                    *sum++ += own;
                }
            }
        }
    }

private:
    struct alignas(cache_line) Scratch {
        std::vector<Lane<Sum>> lanes;
        Buffer<Sum> bins;
        std::optional<QuantizedCounter> quantized;
    };

    template <class Stored>
    struct Contributions {
        std::span<const Row> rows;
        const Stored* gradients;
        typename Sum::Format format;
        bool fits_cache;

        void prefetch(Row row) const { __builtin_prefetch(gradients + row); }
        template <class Add>
        void contribute(std::size_t i, Add add) const {
            if constexpr (std::is_same_v<Stored, Sum>) {
                add(0, gradients[rows[i]]);
            } else {
                add(0, format.pack(1, gradients[rows[i]].gradient, gradients[rows[i]].hessian));
            }
        }
    };

    // Rows that have weights are never quantised.
    static constexpr bool can_be_quantized = std::is_same_v<Sum, CountedGradient>;

    template <class Use>
    void with_contributions(std::span<const Row> rows, Use use) const {
        if constexpr (can_be_quantized) {
            if (is_quantized_) {
                use(Contributions<QuantizedGradient>{rows, quantized_.data(), format_,
                                                     fits_cache_});
                return;
            }
        }
        use(Contributions<Sum>{rows, gradients_.data(), format_, fits_cache_});
    }

    [[nodiscard]] std::size_t bins_of(FeatureId feature) const {
        return std::size_t{data_.schema.domains[feature].levels} + 1;
    }

    void start(std::span<const FeatureId> features, Sum* bins, Scratch& scratch) const {
        scratch.lanes.clear();
        for (const FeatureId feature : features) {
            const CodeColumn& column = data_.columns[feature];
            Sum* sums = bins + (column.narrow != nullptr ? layout_.first_bins[feature] : 0);
            std::memset(static_cast<void*>(sums), 0, bins_of(feature) * sizeof(Sum));
            scratch.lanes.push_back({&column, sums});
        }
        if constexpr (can_be_quantized) {
            if (is_quantized_) {
                QuantizedCounter& counter =
                    scratch.quantized ? *scratch.quantized : scratch.quantized.emplace(data_);
                counter.destinations.clear();
                for (std::size_t i = 0; i < features.size(); ++i) {
                    counter.destinations.push_back({features[i], scratch.lanes[i].sums});
                }
            }
        }
    }

    void add(std::span<const Row> rows, const Scratch& scratch) const {
        with_contributions(rows, [&](const auto& contributions) {
            count_dense(
                contributions, rows, std::span<const Lane<Sum>>(scratch.lanes),
                [](Code code, StatisticId /*statistic*/) { return code; }, *workers_);
        });
    }

    const Dataset& data_;
    const RowParts& rows_;
    const BinLayout& layout_;
    typename Sum::Format format_;
    bool fits_cache_ = data_.schema.rows * (layout_.features + sizeof(Sum)) <= 768UL * 1024;
    Workers* workers_ = nullptr;
    bool is_quantized_ = false;
    Buffer<Sum> gradients_; // One of these two holds a gradient for each row of the table.
    Buffer<QuantizedGradient> quantized_;
    std::vector<Scratch> scratch_; // for each worker
};

} // namespace dt
