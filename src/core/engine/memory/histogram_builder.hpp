// Builds histograms from cases in memory. This is where training spends its time.
#pragma once

#include "core/base/workers.hpp"
#include "core/grow/histogram_source.hpp"
#include "core/histogram/cases.hpp"
#include "core/histogram/layout.hpp"

namespace dt {

// It holds scratch space, so each thread needs its own.
class HistogramBuilder {
public:
    HistogramBuilder(const Dataset& data, HistogramLayout layout, const Workers& workers);

    NodeStats stats(const Cases& cases);
    void count(const Cases& cases, std::span<const FeatureId> features,
               const HistogramSource::Visit& visit);

private:
    template <class Contributions>
    void count(const Contributions& adding, std::span<const FeatureId> features,
               const HistogramSource::Visit& visit);

    // These all give the same histogram. Which is fastest depends on how full it gets.
    template <class Contributions>
    void count_together(const Contributions& adding, std::span<const FeatureId> features,
                        std::span<const std::size_t> positions,
                        const HistogramSource::Visit& visit);
    template <class Contributions>
    Entries count_marked(const Contributions& adding, FeatureId feature);
    template <class Contributions>
    Entries count_sorted(const Contributions& adding, FeatureId feature);
    Entries count_sorted_places(const Cases& cases, Amount unit, FeatureId feature);

    [[nodiscard]] Code levels(FeatureId feature) const {
        return data_->schema.domains[feature].levels;
    }
    Entry* room_for(std::size_t entries);
    Entries finish_histogram(const Entry* end, FeatureId feature);

    const Dataset* data_;
    const Workers* workers_;
    HistogramLayout layout_;
    std::size_t statistics_;
    int statistic_bits_;

    Histogram histogram_;
    Histogram spare_;
    Buffer<std::uint32_t> places_;
    Buffer<std::uint32_t> spare_places_;
    Buffer<std::uint32_t> dense_counts_;
    Buffer<Amount> dense_amounts_;
    Buffer<Amount> marked_amounts_; // zero between uses, as are the marks
    Buffer<std::uint64_t> marks_;
    std::vector<std::size_t> dense_positions_;
};

} // namespace dt
