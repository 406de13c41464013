// A table's values gathered into groups, for the searches that merge categories.
#pragma once

#include <vector>

#include "core/frequency/scorer.hpp"
#include "core/learn/test.hpp"

namespace dt {

struct ValueGroup {
    std::vector<Code> values;
    Sums sums;
    Amount weight = 0;

    void absorb(const ValueGroup& other);
};

// A group for each value, ascending.
std::vector<ValueGroup> single_values(Cells table, const Scorer& scorer);

// Pools all but the heaviest groups into one, since merging costs the cube of their number.
void pool_light_groups(std::vector<ValueGroup>& groups);

// A test with a branch for each group.
Test test_of_groups(const std::vector<ValueGroup>& groups);

} // namespace dt
