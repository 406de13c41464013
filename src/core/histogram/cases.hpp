// As in C4.5, a case is a row at a node, or the part of a row that a missing value sent there.
#pragma once

#include "core/data/dataset.hpp"

namespace dt {

struct alignas(8) Case {
    Row row;
    std::uint32_t label; // this copy saves a cache miss while counting
};

struct Cases {
    Buffer<Case> list;      // by ascending row
    Buffer<Amount> weights; // empty where each weighs 1
    Buffer<Amount> sums;    // the weight times the scaled target, or the gradient
    Buffer<Amount> hessians = {};

    [[nodiscard]] std::size_t size() const { return list.size(); }
};

// Returns the rows whose weight is positive. If `weights` is empty, every row weighs 1.
Cases cases_with(const Dataset& data, const Buffer<Amount>& weights);

inline Cases all_cases(const Dataset& data) {
    return cases_with(data, data.weights);
}

} // namespace dt
