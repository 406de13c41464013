// A node's mean and squared error. A table's sums are precise enough to choose a split, but a
// leaf's mean is shown in full.
#pragma once

#include "core/data/exact_sum.hpp"
#include "core/learn/grown_tree.hpp"
#include "core/learn/rows/cases.hpp"

namespace dt {

class TargetMoments {
public:
    TargetMoments() = default; // for merging others on their way
    explicit TargetMoments(const Schema& schema);

    void add(const Dataset& data, const Cases& cases);
    void merge(const TargetMoments& other);

    // `totals` must have the weight of the same cases, and that must be positive.
    void complete(Totals& totals, const Schema& schema) const;

    template <class Wire>
    void fields(Wire& wire) {
        wire(sum_, scaled_sum_, squares_, lowest_, highest_);
    }

private:
    ExactSum sum_;
    ExactSum scaled_sum_;
    ExactSum squares_;
    double lowest_ = HUGE_VAL;
    double highest_ = -HUGE_VAL;
};

} // namespace dt
