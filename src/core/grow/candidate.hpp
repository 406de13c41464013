// The best split that one feature offers at one node.
#pragma once

#include <optional>

#include "core/grow/category_effects.hpp"
#include "core/grow/split.hpp"
#include "core/histogram/scorer.hpp"

namespace dt {

// The terms on which one node's splits are compared.
struct GainScale {
    double tolerance = 0;    // Gains that differ by no more than this tie.
    double price_of_bit = 0; // A bit is worth this much saving, or 0 where splits are free.
    double impurity = 0;
    double leading = 0; // An earlier feature is worth this much, so a search may give up below it.
};

// A cut is kept as the values on both sides; only the winner's threshold is worked out.
struct Cut {
    Code below = 0;
    Code above = 0;
};

struct Candidate {
    bool usable = false;
    bool exhausted = false; // the feature cannot split any node below either
    bool is_forced = false; // by first_splits
    SplitScore score;

    // The gain after any charge for naming the split; for CHAID, minus the log of its p-value.
    double merit = 0;

    // New rows are expected to show this share of the difference between the branches.
    double reliability = 1;
    std::optional<Prior> prior; // The categories were shrunk towards it.
    // In a split with a branch per value, this many branches get a whole row or more.
    BranchId whole_branches = 0;

    std::optional<Cut> cut;
    Split split;
};

} // namespace dt
