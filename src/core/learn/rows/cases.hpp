// The rows at a node, for a table in memory.
#pragma once

#include "core/data/dataset.hpp"

namespace dt {

struct Case {
    Row row;
    std::uint32_t label; // a copy, which saves counting a cache miss
};

struct Cases {
    Buffer<Case> list;      // by ascending row
    Buffer<Amount> weights; // empty where each weighs 1

    [[nodiscard]] std::size_t size() const { return list.size(); }
};

inline Cases all_cases(const Dataset& data) {
    Cases cases{Buffer<Case>(data.schema.rows), data.weights};
    for (Row row = 0; row < cases.size(); ++row) {
        cases.list[row] = {row, data.labels[row]};
    }
    return cases;
}

} // namespace dt
