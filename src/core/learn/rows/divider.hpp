// Sends a node's cases down the branches of its test.
#pragma once

#include <span>
#include <vector>

#include "core/base/workers.hpp"
#include "core/learn/options/options.hpp"
#include "core/learn/rows/cases.hpp"
#include "core/learn/test.hpp"

namespace dt {

// Where rows could multiply beyond measure, no part of one may be smaller than this.
constexpr int most_parts_of_a_row = 64;

// Holds scratch space, so each thread needs its own.
class Divider {
public:
    Divider(const Dataset& data, Missing missing, const Workers& workers)
        : data_(&data), missing_(missing), workers_(&workers) {}

    // The test must have a branch for every known value among the cases. Parts of a shared row add
    // up to its weight exactly, so the branches' tables add up to the node's.
    //
    // The rows that the test leaves undecided follow the weights of the others. If the cases are
    // only some of the node's, `decided` must give those weights for each branch.
    std::vector<Cases> divide(const Cases& cases, const Test& test,
                              std::span<const Amount> decided = {});

    // Of the last division.
    [[nodiscard]] Amount undecided_weight() const { return undecided_weight_; }

private:
    struct Share {
        BranchId branch;
        double fraction;
    };

    void choose_branches(const Cases& cases, const Test& test);
    void count_sizes(BranchId branches);
    void send_undecided(BranchId branch, const Test& test);
    [[nodiscard]] Amount weight_of(const Cases& cases, std::size_t i) const {
        return cases.weights.empty() ? one_ : cases.weights[i];
    }
    std::vector<Share> shares(const Cases& cases, const Test& test,
                              std::span<const Amount> decided);
    std::vector<Cases> divide_whole(const Cases& cases, const Test& test);
    std::vector<Cases> divide_with_shares(const Cases& cases, const Test& test,
                                          std::span<const Share> by_size);

    const Dataset* data_;
    Missing missing_;
    const Workers* workers_;
    Amount one_ = data_->schema.weights.one();
    Amount undecided_weight_ = 0;
    Buffer<BranchId> branch_of_code_;
    Buffer<BranchId> chosen_;   // for each case; test.branches for one that is undecided
    Buffer<std::size_t> sizes_; // for each branch, then of the undecided
};

} // namespace dt
