// Finds one feature's best split in its frequency table.
#pragma once

#include "core/base/workers.hpp"
#include "core/learn/grow/candidate.hpp"
#include "core/learn/grow/policy.hpp"

namespace dt {

// Holds scratch space, so each thread needs its own.
class SplitSearch {
public:
    SplitSearch(const Policy& policy, const Workers& workers)
        : policy_(&policy), workers_(&workers), scorer_(policy.make_scorer()) {}

    [[nodiscard]] double gain_tolerance(const Totals& node) const {
        return policy_->gain_tolerance(scorer_.impurity(node.sums));
    }

    Candidate best(FeatureId feature, Cells table, const Totals& node, double tolerance);

private:
    Candidate best_cut(const SplitTable& table, double tolerance);
    [[nodiscard]] Candidate branch_per_value(const SplitTable& table) const;
    [[nodiscard]] Amount least_side(const SplitTable& table) const;

    const Policy* policy_;
    const Workers* workers_;
    Scorer scorer_;
};

} // namespace dt
