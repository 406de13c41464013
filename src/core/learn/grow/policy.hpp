// How an algorithm differs from the others while it grows, beyond what its options say.
#pragma once

#include "core/frequency/scorer.hpp"
#include "core/learn/grown_tree.hpp"
#include "core/learn/options/options.hpp"

namespace dt {

// J48 compares weights and gains to within this.
constexpr double j48_tolerance = 1e-6;

struct Policy {
    Policy(const Options& chosen, const Schema& table);

    const Options& options;
    const Schema& schema;

    Impurity impurity;
    bool follows_j48;      // its tolerance, its least side of a cut and its average gain
    bool charges_for_cuts; // the bits that it takes to name one of the admissible cuts
    bool takes_zero_gain;

    // A limit on weight as an amount, lowered so that parts of rows which add up to it pass.
    [[nodiscard]] Amount at_least(double weight) const {
        const double most = schema.weights.real(schema.total_weight) * 2 + 1;
        return std::max<Amount>(1, schema.weights.amount(std::min(weight - j48_tolerance, most)));
    }
    Amount min_leaf = at_least(options.min_leaf);
    Amount min_split = at_least(options.min_split);

    [[nodiscard]] Scorer make_scorer() const {
        return {impurity, schema.weights, schema.target.classes.size()};
    }
    [[nodiscard]] bool may_split(const Totals& totals, std::size_t depth) const;

    // Gains that differ by no more than this tie, at a node of this impurity.
    [[nodiscard]] double gain_tolerance(double node_impurity) const {
        return follows_j48 ? j48_tolerance : 1e-12 * node_impurity;
    }
};

} // namespace dt
