// Finds one feature's best split in its histogram.
#pragma once

#include "core/base/workers.hpp"
#include "core/grow/candidate.hpp"
#include "core/grow/gradient_cuts.hpp"
#include "core/grow/gradient_subsets.hpp"
#include "core/grow/policy.hpp"
#include "core/grow/subset_search.hpp"

namespace dt {

// Holds scratch space, so each thread needs its own.
class SplitSearch {
public:
    SplitSearch(const Policy& policy, const Workers& workers)
        : policy_(&policy), workers_(&workers), scorer_(policy.make_scorer()),
          gradient_cuts_(policy), gradient_subsets_(policy) {}

    [[nodiscard]] GainScale scale_at(const NodeStats& node) {
        return policy_->gain_scale(policy_->impurity_of(node, scorer_));
    }
    Candidate best(FeatureId feature, Entries histogram, const NodeStats& node, GainScale scale);
    Candidate best(FeatureId feature, const GradientBins& bins, const NodeStats& node,
                   GainScale scale);

private:
    void conclude(Candidate& candidate, FeatureId feature, GainScale scale) const;
    Candidate best_of_kind(const Domain& domain, const SplitHistogram& histogram, GainScale scale);
    Candidate best_cut(const SplitHistogram& histogram, GainScale scale);
    [[nodiscard]] Candidate branch_per_value(const SplitHistogram& histogram) const;
    [[nodiscard]] Amount least_side(const SplitHistogram& histogram) const;

    const Policy* policy_;
    const Workers* workers_;
    FeatureId feature_ = 0; // This feature is being searched.
    Scorer scorer_;
    SubsetSearch subsets_;
    GradientCuts gradient_cuts_;
    GradientSubsets gradient_subsets_;
    GradientBins bins_;
};

} // namespace dt
