// The best split that one feature offers at one node.
#pragma once

#include "core/frequency/scorer.hpp"
#include "core/learn/test.hpp"

namespace dt {

struct Candidate {
    bool usable = false;
    bool exhausted = false; // the feature cannot split any node below either
    SplitScore score;
    double net_gain = 0; // after any charge for naming the test

    // A cut is kept as the values on both sides; only the winner's threshold is worked out.
    Code below = 0;
    Code above = 0;
    Test test;

    [[nodiscard]] double net_ratio() const {
        return SplitScore{net_gain, score.split_info}.gain_ratio();
    }
};

} // namespace dt
