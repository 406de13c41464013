// A node's mean and squared error. A histogram's sums are precise enough to choose a split, but a
// leaf's mean is shown in full.
#pragma once

#include "core/data/exact_sum.hpp"
#include "core/grow/grown_tree.hpp"
#include "core/histogram/cases.hpp"

namespace dt {

class TargetMoments {
public:
    TargetMoments() = default; // Such a one can only merge others and be sent on.
    explicit TargetMoments(const Schema& schema);

    void add(const Dataset& data, const Cases& cases);
    void merge(const TargetMoments& other);

    // `stats` must have the weight of the same cases, and that must be positive.
    void complete(NodeStats& stats, const Schema& schema) const;

    template <class Wire>
    void fields(Wire& wire) {
        wire(sum_, scaled_sum_, squares_, lowest_, highest_);
    }

private:
    ExactSum sum_;
    ExactSum scaled_sum_;
    ExactSum squares_; // Of rates, it has their deviance from the table's.
    double lowest_ = HUGE_VAL;
    double highest_ = -HUGE_VAL;
};

} // namespace dt
