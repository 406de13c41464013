// A feature's histogram of gradients, laid out so that one instruction scores several cuts.
//
// There is a position for each value that has rows. For an ordered feature it holds the sums of the
// rows up to that value. For categories it holds the category's own, and the unknown is one of
// them.
#pragma once

#include <array>

#include "core/histogram/layout.hpp"

namespace dt {

struct GradientBins {
    std::size_t size = 0; // The buffers may be longer.
    Buffer<Code> values;
    Buffer<Amount> weights;
    Buffer<double> gradients; // These two are still in their fixed-point units.
    Buffer<double> hessians;
    std::array<Amount, 3> unknown{}; // of an ordered feature, indexed by statistic

    void make_room(std::size_t most) {
        if (most > hessians.size()) {
            values.resize(most);
            weights.resize(most);
            gradients.resize(most);
            hessians.resize(most);
        }
    }

    void assign(Entries histogram, bool is_ordered) {
        make_room(histogram.size());
        size = 0;
        unknown = {};
        for (const Entry& entry : unknown_entries(histogram)) {
            unknown.at(entry.statistic) = entry.amount;
        }
        std::array<Amount, 3> sums{};
        for (Entries rest = is_ordered ? known_entries(histogram) : histogram; !rest.empty();
             ++size) {
            values[size] = rest.front().value;
            if (!is_ordered) {
                sums = {};
            }
            for (const Entry& entry : take_value(rest)) {
                sums.at(entry.statistic) += entry.amount;
            }
            weights[size] = sums[weight_statistic];
            gradients[size] = static_cast<double>(sums[gradient_statistic]);
            hessians[size] = static_cast<double>(sums[hessian_statistic]);
        }
    }
};

} // namespace dt
