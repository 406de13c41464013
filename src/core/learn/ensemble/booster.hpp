// What boosting is wherever its rows are: rounds of a tree for each margin, until early stopping.
#pragma once

#include "core/learn/ensemble/tree_store.hpp"
#include "core/learn/grow/policy.hpp"
#include "core/learn/rows/cases.hpp"
#include "core/learn/table_source.hpp"

namespace dt {

class Booster {
public:
    Booster(const Model& model, const Policy& policy);
    virtual ~Booster() = default;

    void run(Model& model, TreeStore& store);

protected:
    [[nodiscard]] virtual std::vector<double> base() const = 0;
    virtual std::vector<Tree> round(std::size_t number) = 0;
    [[nodiscard]] virtual double validation_loss() const = 0;

    // Without its units.
    [[nodiscard]] Policy policy_for_tree(std::size_t round, std::size_t margin) const;

    // Its nodes' means are what they add to the margin.
    static GrownTree grow_steps(TableSource& source, const Policy& policy, Workers& workers);
    static double step_for(const GrownTree& tree, const Dataset& data, Row row);

private:
    Policy policy_;
};

// Gives the model its link, and returns the number of margins.
std::size_t prepare_for_boosting(Model& model);

} // namespace dt
