// Finds the best subset of a feature's categories for boosting.
//
// Boosting would soon fit the noise in small categories. So each category is tried alone, and
// subsets of several only under guards.
#pragma once

#include "core/grow/gradient_savings.hpp"
#include "core/histogram/gradient_bins.hpp"

namespace dt {

// It holds scratch space, so each thread needs its own.
class GradientSubsets {
public:
    explicit GradientSubsets(const Policy& policy) : policy_(&policy) {}

    Candidate best(FeatureId feature, const GradientBins& bins, const NodeStats& node,
                   GainScale scale);

private:
    std::optional<std::size_t> improve(const GradientBins& subsets, std::size_t count,
                                       const GradientSavings& scorer, Amount least,
                                       std::span<const double> reliabilities = {});
    void try_in_order(const GradientBins& bins, std::size_t longest, const GradientSavings& scorer,
                      Amount least, std::span<const double> reliabilities = {});
    void try_heavy_subsets(const GradientBins& bins, GradientSavings scorer);
    std::optional<Prior> try_shrunk_means(FeatureId feature, const GradientBins& bins,
                                          const NodeStats& node, const GradientSavings& scorer);

    const Policy* policy_;
    SortedCategories order_;
    std::vector<CategorySum> raw_;
    std::vector<double> reliabilities_;
    GradientBins stretches_; // These are the sums of the first categories of the order.
    Buffer<double> savings_;

    Amount node_weight_ = 0;
    double margin_ = 0;
    double to_beat_ = 0;
    double best_saving_ = 0;
    double best_reliability_ = 1;
    std::vector<std::uint32_t> best_subset_; // positions in the bins
};

} // namespace dt
