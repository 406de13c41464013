// The best split that one feature offers at one node.
#pragma once

#include <optional>

#include "core/frequency/scorer.hpp"
#include "core/learn/test.hpp"

namespace dt {

// What a node's impurity means for comparing its splits; see Policy.
struct Stakes {
    double tolerance = 0;
    double price_of_bit = 0;
};

// A cut is kept as the values on both sides; only the winner's threshold is worked out.
struct Cut {
    Code below = 0;
    Code above = 0;
};

struct Candidate {
    bool usable = false;
    bool exhausted = false; // the feature cannot split any node below either
    SplitScore score;

    // The gain after any charge for naming the test; for CHAID, minus the logarithm of its p.
    double merit = 0;

    // With a branch per value, how many get a row or more.
    BranchId whole_branches = 0;

    std::optional<Cut> cut;
    Test test;

    [[nodiscard]] double merit_ratio() const {
        return SplitScore{merit, score.split_info}.gain_ratio();
    }
};

} // namespace dt
