#pragma once

#include "core/data/dataset.hpp"
#include "core/learn/grown_tree.hpp"

namespace dt {

// The weight of each class that occurs among the rows.
template <class Rows>
Totals class_totals(const Dataset& data, const Rows& rows) {
    Totals totals{Sums(data.schema.target.classes.size(), Cell{0, 0, 0})};
    const Amount one = data.schema.weights.one();
    for (const Row row : rows) {
        const Amount weight = data.weights.empty() ? one : data.weights[row];
        Cell& sum = totals.sums[data.labels[row]];
        sum = {0, data.labels[row], sum.amount + weight};
        totals.weight += weight;
    }
    std::erase_if(totals.sums, [](const Cell& sum) { return sum.amount == 0; });
    return totals;
}

} // namespace dt
