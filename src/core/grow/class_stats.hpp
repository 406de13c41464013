#pragma once

#include "core/data/dataset.hpp"
#include "core/grow/grown_tree.hpp"

namespace dt {

// The weight of each class that occurs among the rows.
template <class Rows>
NodeStats class_stats(const Dataset& data, const Rows& rows) {
    NodeStats stats{Sums(data.schema.target.classes.size(), Entry{0, 0, 0})};
    const Amount one = data.schema.weights.one();
    for (const Row row : rows) {
        const Amount weight = data.weights.empty() ? one : data.weights[row];
        Entry& sum = stats.sums[data.labels[row]];
        sum = {0, data.labels[row], sum.amount + weight};
        stats.weight += weight;
    }
    normalize(stats.sums);
    return stats;
}

} // namespace dt
