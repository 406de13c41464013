// Finds the best threshold of an ordered feature for boosting, which spends most searches on that.
#pragma once

#include "core/grow/candidate.hpp"
#include "core/grow/policy.hpp"
#include "core/histogram/gradient_bins.hpp"

namespace dt {

// It holds scratch space, so each thread needs its own.
class GradientCuts {
public:
    explicit GradientCuts(const Policy& policy) : policy_(&policy) {}

    Candidate best(FeatureId feature, const GradientBins& sums, const NodeStats& node,
                   GainScale scale);

private:
    const Policy* policy_;
    Buffer<double> savings_;
};

} // namespace dt
