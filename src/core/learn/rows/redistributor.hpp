// Sends more cases through a tree than it was grown with.
#pragma once

#include "core/learn/grow/policy.hpp"
#include "core/learn/rows/counter.hpp"
#include "core/learn/rows/divider.hpp"

namespace dt {

class Redistributor {
public:
    Redistributor(const Dataset& data, const Policy& policy, const Workers& workers)
        : scorer_(policy.make_scorer()), counter_(data, policy.statistic(), workers),
          divider_(data, policy.options.missing, workers) {}

    Totals totals(const Cases& cases) { return counter_.totals(cases); }

    // Values that fall into empty branches get parts of their own, after the test's.
    std::vector<Cases> divide(const Cases& cases, const Test& test) {
        return divider_.divide(cases, widened(test, cases));
    }

    // Also gives the node leaves for such values, its new gain, and its children their new totals.
    std::vector<Cases> update(GrownTree& tree, NodeId id, const Cases& cases);

    // Updates every node.
    void refit(GrownTree& tree, Cases cases);

private:
    Test widened(Test test, const Cases& cases);

    Scorer scorer_;
    Counter counter_;
    Divider divider_;
};

} // namespace dt
