// CART's pruning: one of the subtrees on the pruning path.
#pragma once

#include "core/model/weakest_links.hpp"
#include "core/prune/holdout.hpp"
#include "core/prune/selection.hpp"

namespace dt {

class PruningPath {
public:
    // The tree must outlive the path. Prices are shares of the root's impurity, as `cp` is.
    PruningPath(const GrownTree& tree, const Policy& policy);

    [[nodiscard]] Selection at(double cp) const;

    // The largest subtree of the path with at most this many leaves.
    [[nodiscard]] Selection within(std::size_t leaves) const;

    // The fewest leaves that leave at most this share of the root's impurity.
    [[nodiscard]] std::size_t leaves_to_leave(double share) const;

    // The cp whose tree is expected to lose least, judging by its nodes' counts alone.
    [[nodiscard]] double estimated() const;

    // What each node's split is expected to save on new rows.
    [[nodiscard]] Buffer<double> expected_savings() const;

private:
    friend class Validation;

    // Returns one cp within each step's range, ascending.
    [[nodiscard]] std::vector<double> candidates() const;

    // Adds to each candidate's total the savings of the splits that it keeps.
    void add_savings(std::span<const double> savings, std::span<const double> candidates,
                     std::span<double> totals) const;

    const GrownTree& tree_;
    const Policy& policy_;
    std::vector<PruningNode> links_;
    std::vector<double> prices_;
    double root_cost_ = 0;
};

// Judges a path's subtrees by how trees of the same cp do on rows that they were not grown with.
class Validation {
public:
    Validation(const PruningPath& path, const Dataset& data)
        : policy_(path.policy_), data_(data), cps_(path.candidates()), savings_(cps_.size()) {}

    void add(const GrownTree& tree, std::span<const Folds::Part> held_out, const Workers& workers);

    // The cp that saved most, and how much over the root alone.
    [[nodiscard]] std::pair<double, double> best() const;

private:
    const Policy& policy_;
    const Dataset& data_;
    std::vector<double> cps_;
    std::vector<double> savings_;
};

} // namespace dt
