// Sends a node's cases down the branches of its split.
#pragma once

#include <span>
#include <vector>

#include "core/base/workers.hpp"
#include "core/grow/grown_tree.hpp"
#include "core/histogram/cases.hpp"
#include "core/options/options.hpp"

namespace dt {

// Where fractional cases could multiply too far, none may be less than 1/64 of its row.
constexpr int most_parts_of_a_row = 64;

// The branch that a row takes by its own value or by a surrogate, if any.
inline BranchId branch_of(const Dataset& data, const Split& split, Row row) {
    const auto by = [&](const Split& asked) {
        const Code code = data.columns[asked.feature][row];
        return code == data.schema.domains[asked.feature].levels ? asked.unknown
                                                                 : asked.branch_of_known(code);
    };
    BranchId branch = by(split);
    for (std::size_t i = 0; branch == no_branch && i < split.surrogates.size(); ++i) {
        branch = by(split.surrogates[i]);
    }
    return branch;
}

// Returns the cases that the split decides, each labelled with its branch.
Cases by_branch(const Dataset& data, const Split& split, const Cases& cases);

// Returns no_node if the row's value has an empty branch. An unknown value that the split gives no
// side follows the heaviest child.
NodeId child_for(const GrownTree& tree, const GrownNode& node, const Dataset& data, Row row);

// The leaf that a row reaches in a tree whose splits decide every row, as boosting's do.
NodeId leaf_of(const GrownTree& tree, const Dataset& data, Row row);

// It holds scratch space, so each thread needs its own.
class Partitioner {
public:
    Partitioner(const Dataset& data, Missing missing, const Workers& workers)
        : data_(&data), missing_(missing), workers_(&workers) {}

    // The split must have a branch for every known value among the cases. Parts of a shared row add
    // up to its weight exactly, so the branches' histograms add up to the node's.
    //
    // The rows that the split leaves undecided follow the weights of the others. If the cases are
    // only some of the node's, `decided` must give those weights for each branch.
    std::vector<Cases> partition(const Cases& cases, const Split& split,
                                 std::span<const Amount> decided = {});

    // Returns the weight that the last partition() shared out or sent to the heaviest branch.
    [[nodiscard]] Amount undecided_weight() const { return undecided_weight_; }

private:
    struct Share {
        BranchId branch;
        double fraction;
    };

    void tabulate_branches(const Split& split, Code levels);
    void choose_branches(const Cases& cases, const Split& split);
    void count_sizes(BranchId branches);
    [[nodiscard]] Amount weight_of(const Cases& cases, std::size_t i) const {
        return cases.weights.empty() ? one_ : cases.weights[i];
    }
    std::vector<Share> shares(const Cases& cases, const Split& split,
                              std::span<const Amount> decided);
    std::vector<Cases> partition_whole(const Cases& cases, const Split& split);
    std::vector<Cases> partition_with_shares(const Cases& cases, const Split& split,
                                             std::span<const Share> by_size);

    const Dataset* data_;
    Missing missing_;
    const Workers* workers_;
    Amount one_ = data_->schema.weights.one();
    Amount undecided_weight_ = 0;
    Buffer<BranchId> branch_of_code_;
    Buffer<BranchId> chosen_;   // for each case; split.branches if it is undecided
    Buffer<std::size_t> sizes_; // for each branch, then of the undecided
};

} // namespace dt
