// A node's test during training, where values are codes.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "core/frequency/table.hpp"

namespace dt {

using FeatureId = std::uint32_t;
using BranchId = std::uint32_t;
constexpr BranchId no_branch = UINT32_MAX;

struct Test {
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
    Buffer<Route> routes;         // ascending
    Buffer<Point> thresholds;     // one for each route of an ordered feature
    BranchId rest = no_branch;    // for known values without a route
    BranchId unknown = no_branch; // without one, the option `missing` decides
    std::vector<Test> surrogates; // whose routes lead to this test's branches

    [[nodiscard]] BranchId branch_of_known(Code code) const {
        const auto route = std::partition_point(routes.begin(), routes.end(),
                                                [code](const Route& r) { return r.value < code; });
        const bool found =
            route != routes.end() && (kind == Kind::Thresholds || route->value == code);
        return found ? route->branch : rest;
    }

    void sort_routes() {
        std::sort(routes.begin(), routes.end(),
                  [](const Route& a, const Route& b) { return a.value < b.value; });
    }

    // All that it takes to send rows on.
    template <class Wire>
    void fields(Wire& wire) {
        wire(feature, kind, branches, routes, rest, unknown, surrogates);
    }
};

// The table of a test's feature with branches for values. What it leaves undecided stays unknown.
inline Table table_by_branch(Cells table, const Test& test) {
    static_assert(no_branch == unknown_value);
    return regroup(table, [&](Code value) {
        return value == unknown_value ? test.unknown : test.branch_of_known(value);
    });
}

} // namespace dt
