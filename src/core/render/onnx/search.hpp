// A binary search for all rows at once, since ONNX has no operator for it.
#pragma once

#include <bit>
#include <limits>
#include <vector>

#include "core/render/onnx/graph.hpp"

namespace dt::onnx::writer {

// Counts for each value the items that are `comparison` than it: "Less", or for finite doubles
// "LessOrEqual". There must be an item.
template <class Item>
Name count_items(Graph& graph, std::vector<Item> ascending, const char* comparison,
                 const Name& values) {
    using Limits = std::numeric_limits<Item>;
    // Item n of the table is the last one that a count of n includes.
    ascending.insert(ascending.begin(), Item{});
    ascending.resize(std::bit_ceil(ascending.size()),
                     Limits::has_infinity ? Limits::infinity() : Limits::max());
    const Name table = graph.list(ascending);
    Name count = graph.integer(0);
    for (std::int64_t stride = std::ssize(ascending) / 2; stride > 0; stride /= 2) {
        const Name further = graph.op("Add", {count, graph.integer(stride)});
        const Name holds = graph.op(comparison, {graph.op("Gather", {table, further}), values});
        count = graph.op("Where", {holds, further, count});
    }
    return count;
}

} // namespace dt::onnx::writer
