// A node's split during training, where values are codes.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "core/base/small_buffer.hpp"
#include "core/histogram/histogram.hpp"

namespace dt {

using FeatureId = std::uint32_t;
using BranchId = std::uint32_t;
constexpr BranchId no_branch = UINT32_MAX;

struct Split {
    enum class Kind : std::uint8_t { Thresholds, BranchPerValue, Groups };

    struct Route {
        Code value; // a category, or the last code that a threshold admits
        BranchId branch;

        template <class Wire>
        void fields(Wire& wire) {
            wire(value, branch);
        }
    };

    FeatureId feature = 0;
    Kind kind = Kind::Thresholds;
    BranchId branches = 0;
    SmallBuffer<Route> routes;        // ascending
    SmallBuffer<Point, 1> thresholds; // one for each route of an ordered feature
    BranchId rest = no_branch;        // for known values without a route
    BranchId unknown = no_branch;     // If there is none, the option `missing` decides.
    std::vector<Split> surrogates;    // Their routes lead to this split's branches.

    [[nodiscard]] BranchId branch_of_known(Code code) const {
        const auto route = std::partition_point(routes.begin(), routes.end(),
                                                [code](const Route& r) { return r.value < code; });
        const bool found =
            route != routes.end() && (kind == Kind::Thresholds || route->value == code);
        return found ? route->branch : rest;
    }

    void sort_routes() { std::ranges::sort(routes, {}, &Route::value); }

    // Thresholds stay off the wire, since routing rows needs only the codes.
    template <class Wire>
    void fields(Wire& wire) {
        wire(feature, kind, branches, routes, rest, unknown, surrogates);
    }
};

// Regroups the histogram of a split's feature by branch. Undecided values become the unknown.
inline Histogram histogram_by_branch(Entries histogram, const Split& split) {
    static_assert(no_branch == unknown_value);
    return regroup(histogram, [&](Code value) {
        return value == unknown_value ? split.unknown : split.branch_of_known(value);
    });
}

} // namespace dt
