// Finds one feature's best split in its frequency table.
#pragma once

#include "core/base/workers.hpp"
#include "core/learn/grow/candidate.hpp"
#include "core/learn/grow/policy.hpp"
#include "core/learn/grow/subset_search.hpp"

namespace dt {

// Holds scratch space, so each thread needs its own.
class SplitSearch {
public:
    SplitSearch(const Policy& policy, const Workers& workers)
        : policy_(&policy), workers_(&workers), scorer_(policy.make_scorer()) {}

    [[nodiscard]] Stakes stakes_at(const Totals& node);
    Candidate best(FeatureId feature, Cells table, const Totals& node, Stakes stakes);

private:
    Candidate best_of_kind(const Domain& domain, const SplitTable& table, Stakes stakes);
    Candidate best_cut(const SplitTable& table, Stakes stakes);
    [[nodiscard]] Candidate branch_per_value(const SplitTable& table) const;
    [[nodiscard]] Amount least_side(const SplitTable& table) const;

    const Policy* policy_;
    const Workers* workers_;
    Scorer scorer_;
    SubsetSearch subsets_;
};

} // namespace dt
