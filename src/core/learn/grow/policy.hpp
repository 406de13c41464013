// How an algorithm differs from the others while it grows, beyond what its options say.
#pragma once

#include "core/frequency/scorer.hpp"
#include "core/learn/grown_tree.hpp"
#include "core/learn/options/options.hpp"

namespace dt {

// J48 compares weights and gains to within this.
constexpr double j48_tolerance = 1e-6;

struct Policy {
    // `all` are the totals of the whole table.
    Policy(const Options& chosen, const Schema& table, const Totals& all);

    const Options& options;
    const Schema& schema;

    Impurity impurity;
    bool follows_j48;          // its tolerance, its least side of a cut and its average gain
    bool tests_significance;   // CHAID's merging and choice
    bool charges_for_tests;    // the bits that it takes to name a threshold or a subset
    bool charges_for_branches; // the gain that luck gives a branch per category
    bool takes_zero_gain;

    Decision decision;
    double loss_scale = 1;       // brings the decision's losses to an average of 1 per error
    std::vector<double> factors; // by which each class steers the scores; empty if none does

    // For one tree of an ensemble.
    std::vector<FeatureId> features; // that it may test, ascending
    std::size_t features_per_node = SIZE_MAX;
    std::uint64_t tree_seed = 0;
    std::optional<Newton> newton; // for boosting
    std::vector<int> directions;  // for boosting: each feature's monotone constraint

    // The same policy for a tree that fits gradients.
    [[nodiscard]] Policy for_gradients() const;

    // A limit on weight as an amount, lowered so that parts of rows which add up to it pass.
    [[nodiscard]] Amount at_least(double weight) const {
        const double most = schema.weights.real(schema.total_weight) * 2 + 1;
        return std::max<Amount>(1, schema.weights.amount(std::min(weight - j48_tolerance, most)));
    }
    Amount min_leaf = at_least(options.min_leaf);
    Amount min_split = at_least(options.min_split);

    [[nodiscard]] bool is_regression() const { return impurity == Impurity::Variance; }
    [[nodiscard]] Statistic statistic() const;
    [[nodiscard]] Scorer make_scorer() const;
    [[nodiscard]] bool may_split(const Totals& totals, std::size_t depth) const;

    // A node's weight and errors as a leaf, with class weights and costs counted in.
    struct Risk {
        double weight;
        double errors;
        double per_row = 1; // the weight that counts as one row of evidence
    };
    [[nodiscard]] Risk risk(const Totals& totals) const;
    [[nodiscard]] double factor(Slot label) const { return factors.empty() ? 1 : factors[label]; }

    // In the units of the scores.
    [[nodiscard]] double impurity_of(const Totals& totals, Scorer& scorer) const;
    [[nodiscard]] double least_gain() const {
        return options.min_gain / schema.numbers.spread / schema.numbers.spread;
    }

    // Gains that differ by no more than this tie, at a node of this impurity.
    [[nodiscard]] double gain_tolerance(double node_impurity) const {
        return follows_j48 ? j48_tolerance : 1e-12 * node_impurity;
    }

    // What a bit is worth as a saving, at a node of this impurity; 0 where tests are free.
    [[nodiscard]] double price_of_bit(double node_impurity) const;
};

} // namespace dt
