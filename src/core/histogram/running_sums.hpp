// An ordered feature's histogram of gradients, added up from its lowest value.
//
// Position i holds the sums of the rows below a cut after the i-th value that has rows. Laid out
// so, several cuts can be scored by one instruction.
#pragma once

#include <array>

#include "core/histogram/layout.hpp"

namespace dt {

struct RunningSums {
    std::size_t size = 0; // The buffers may be longer.
    Buffer<Code> values;
    Buffer<Amount> weights;
    Buffer<double> gradients; // These two are still in their fixed-point units.
    Buffer<double> hessians;
    std::array<Amount, 3> unknown{}; // indexed by statistic

    void make_room(std::size_t most) {
        if (most > hessians.size()) {
            values.resize(most);
            weights.resize(most);
            gradients.resize(most);
            hessians.resize(most);
        }
    }

    void assign(Entries histogram) {
        make_room(histogram.size());
        size = 0;
        unknown = {};
        for (const Entry& entry : unknown_entries(histogram)) {
            unknown.at(entry.statistic) = entry.amount;
        }
        std::array<Amount, 3> low{};
        for (Entries rest = known_entries(histogram); !rest.empty(); ++size) {
            values[size] = rest.front().value;
            for (const Entry& entry : take_value(rest)) {
                low.at(entry.statistic) += entry.amount;
            }
            weights[size] = low[weight_statistic];
            gradients[size] = static_cast<double>(low[gradient_statistic]);
            hessians[size] = static_cast<double>(low[hessian_statistic]);
        }
    }
};

} // namespace dt
