// CART's pruning: one of the subtrees on the pruning path.
#pragma once

#include <functional>

#include "core/learn/prune/holdout.hpp"
#include "core/learn/prune/selection.hpp"
#include "core/model/weakest_links.hpp"

namespace dt {

// Grows a tree from the rows with these weights.
using Regrow = std::function<GrownTree(const Buffer<Amount>& weights)>;

class PruningPath {
public:
    // The tree must outlive the path. Prices are shares of the root's impurity, as `cp` is.
    PruningPath(const GrownTree& tree, const Policy& policy);

    [[nodiscard]] Selection at(double cp) const;

    // The cp whose trees lose least on the folds that they were not grown with.
    [[nodiscard]] double cross_validated(const Dataset& data, const Regrow& regrow,
                                         const Workers& workers) const;

    // The cp whose tree is expected to lose least, judging by its nodes' counts alone.
    [[nodiscard]] double estimated() const;

private:
    // One cp within each step's range, ascending.
    [[nodiscard]] std::vector<double> candidates() const;

    // Adds to each candidate's total the savings of the splits that it keeps.
    void add_savings(std::span<const double> savings, std::span<const double> candidates,
                     std::span<double> totals) const;

    const GrownTree& tree_;
    const Policy& policy_;
    std::vector<Link> links_;
    std::vector<double> prices_;
    double root_cost_ = 0;
};

} // namespace dt
