// How an algorithm differs from the others while it grows, beyond what its options say.
#pragma once

#include "core/grow/candidate.hpp"
#include "core/grow/grown_tree.hpp"
#include "core/histogram/scorer.hpp"
#include "core/options/options.hpp"

namespace dt {

// J48, which is Weka's C4.5, compares weights and gains to within this.
constexpr double j48_tolerance = 1e-6;

struct Policy {
    // `all` holds the statistics of all training rows.
    Policy(const Options& chosen, const Schema& training_schema, const NodeStats& all);

    const Options& options;
    const Schema& schema;

    HistogramLayout layout;
    Impurity impurity;
    bool follows_j48;          // It compares gains and limits the sizes of branches as J48 does.
    bool tests_significance;   // It merges categories and chooses splits as CHAID does.
    bool charges_for_splits;   // A split pays for the bits that name its threshold or subset.
    bool charges_for_branches; // A branch per category pays for the gain that luck gives it.
    bool takes_zero_gain;
    bool shrinks_categories; // Subsets of many categories are judged by their shrunk means.
    bool looks_ahead;        // Where no split gains much, one may be made for those below it.
    std::size_t most_branches = SIZE_MAX; // CHAID merges groups until they are so few.

    // Each of the top levels must test one of its features: a column, or a part of it.
    std::vector<std::vector<FeatureId>> first_splits;

    Decision decision;
    double loss_scale = 1;             // It scales the class weights so that the rows' mean is 1.
    std::vector<double> class_weights; // It is empty if all classes count alike.

    // An ensemble sets these for each tree.
    std::vector<FeatureId> features; // the features that the tree may split on, ascending
    std::size_t features_per_node = SIZE_MAX;
    std::uint64_t tree_seed = 0;

    // Only boosting sets these.
    Newton newton;
    double longest_step = HUGE_VAL;
    // Once trees have fitted a column's categories, their residuals vary less than noise would.
    // This is the share of the noise that is left for each feature.
    std::span<const double> noise_left;

    std::vector<int> directions; // Each feature's monotone constraint is 1, -1 or 0.

    // Converts a least weight to an amount, lowered so that parts of rows which add up to it pass.
    [[nodiscard]] Amount at_least(double weight) const {
        const double most = schema.real_weight() * 2 + 1;
        return std::max<Amount>(1, schema.weights.amount(std::min(weight - j48_tolerance, most)));
    }
    Amount min_leaf = at_least(options.min_leaf);
    Amount min_split = at_least(options.min_split);

    [[nodiscard]] bool is_regression() const {
        return layout.kind == HistogramLayout::Kind::Moments;
    }
    [[nodiscard]] bool has_rates() const {
        return is_regression() && schema.target.loss.is_poisson();
    }
    [[nodiscard]] bool is_classification() const {
        return layout.kind == HistogramLayout::Kind::Classes;
    }
    [[nodiscard]] bool fits_gradients() const {
        return layout.kind == HistogramLayout::Kind::Gradients;
    }
    [[nodiscard]] Scorer make_scorer() const;
    [[nodiscard]] bool may_split(const NodeStats& stats, std::size_t depth) const;

    // A node's weight and errors as a leaf, with class weights and costs counted in.
    struct Risk {
        double weight;
        double errors;
        double per_row = 1; // the weight that counts as one row of evidence
    };
    [[nodiscard]] Risk risk(const NodeStats& stats) const;
    [[nodiscard]] double factor(StatisticId label) const {
        return class_weights.empty() ? 1 : class_weights[label];
    }

    [[nodiscard]] double design_effect(FeatureId feature) const {
        return options.design_effects.empty() ? 1 : options.design_effects[feature];
    }

    // The impurity and the least gain are in the units of the scorer.
    [[nodiscard]] double impurity_of(const NodeStats& stats, Scorer& scorer) const;
    [[nodiscard]] double least_gain() const {
        return options.min_gain / schema.numbers.spread / schema.numbers.spread;
    }
    // The saving of impurity that one useless split is expected to show.
    [[nodiscard]] double noise(double node_impurity) const;
    // The saving of impurity that is worth one bit of description length.
    [[nodiscard]] double price_of_bit(double node_impurity) const;
    [[nodiscard]] GainScale gain_scale(double node_impurity) const;
};

} // namespace dt
