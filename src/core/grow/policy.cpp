#include "core/grow/policy.hpp"

#include <numbers>
#include <numeric>

#include "core/options/decision_options.hpp"
#include "core/options/first_splits.hpp"
#include "core/options/monotone.hpp"

namespace dt {
namespace {

Impurity impurity_for(Criterion criterion) {
    switch (criterion) {
    case Criterion::Gini:
        return Impurity::Gini;
    case Criterion::Variance:
        return Impurity::Variance;
    default:
        return Impurity::Entropy;
    }
}

HistogramLayout layout_for(const Options& options, const Target& target) {
    if (options.criterion != Criterion::Variance) {
        return {HistogramLayout::Kind::Classes, target.classes.size()};
    }
    return {HistogramLayout::Kind::Moments,
            (options.algorithm == Algorithm::Chaid ? squares_statistic : sum_statistic) + 1};
}

std::vector<Feature> features_without_categories(const Schema& schema) {
    std::vector<Feature> all;
    for (const Domain& domain : schema.domains) {
        const Feature& feature = domain.feature;
        all.push_back({feature.name, feature.type, feature.ordered, {}, feature.part});
        all.back().accessor = feature.accessor;
    }
    return all;
}

std::vector<std::vector<FeatureId>> features_of_first_splits(const Policy& policy) {
    std::vector<std::vector<FeatureId>> levels;
    if (!policy.options.first_splits.empty()) {
        const std::vector<Feature> all = features_without_categories(policy.schema);
        const std::vector<std::uint32_t> columns = whole_columns(all);
        for (const std::uint32_t wanted : first_split_columns(policy.options, all)) {
            std::ranges::copy_if(policy.features, std::back_inserter(levels.emplace_back()),
                                 [&](FeatureId feature) { return columns[feature] == wanted; });
        }
    }
    return levels;
}

// The parts of a column could break a monotone constraint on it.
std::vector<FeatureId> usable_features(const Options& options, const Schema& schema) {
    const std::vector<Feature> all = features_without_categories(schema);
    const std::vector<int> directions = monotone_directions(options, all);
    const std::vector<std::uint32_t> columns = whole_columns(all);
    std::vector<FeatureId> usable;
    for (FeatureId id = 0; id < all.size(); ++id) {
        if (schema.domains[id].feature.use != Feature::Use::Splits ||
            (!options.allowed_features.empty() && !options.allowed_features[id])) {
            continue;
        }
        if (!all[id].part ||
            (options.calendar && schema.domains[id].levels > 1 && directions[columns[id]] == 0)) {
            usable.push_back(id);
        }
    }
    return usable;
}

} // namespace

Policy::Policy(const Options& chosen, const Schema& training_schema, const NodeStats& all)
    : options(chosen), schema(training_schema), layout(layout_for(chosen, schema.target)),
      impurity(impurity_for(chosen.criterion)),
      follows_j48(chosen.algorithm == Algorithm::C45 || chosen.algorithm == Algorithm::Rules),
      tests_significance(chosen.algorithm == Algorithm::Chaid),
      charges_for_splits((follows_j48 || chosen.algorithm == Algorithm::Auto) &&
                         (impurity == Impurity::Entropy || (is_regression() && schema.large))),
      charges_for_branches(follows_j48 && charges_for_splits && schema.large &&
                           chosen.prune == Prune::Error && !chosen.subtree_raising),
      takes_zero_gain(chosen.algorithm == Algorithm::Id3 || chosen.algorithm == Algorithm::Cart ||
                      chosen.algorithm == Algorithm::Forest),
      shrinks_categories(chosen.algorithm >= Algorithm::Auto),
      looks_ahead(chosen.algorithm == Algorithm::Auto && chosen.missing == Missing::Learned &&
                  chosen.categories == Categories::Binary),
      features(usable_features(chosen, schema)) {
    first_splits = features_of_first_splits(*this);
    directions.resize(schema.domains.size());
    if (!options.monotone.empty()) {
        Target target = schema.target;
        target.positive = positive_class(options, target);
        directions = monotone_directions(options, features_without_categories(schema), target);
    }
    if (has_rates() && !is_ensemble(options.algorithm)) {
        // The other methods against luck take the noise to be normal.
        charges_for_splits = options.algorithm == Algorithm::Auto;
        shrinks_categories = looks_ahead = false;
    }
    if (is_regression()) {
        return;
    }
    const SmallVector<ClassWeight> classes = all.classes(schema.weights);
    decision = decision_for(chosen, schema.target, classes);
    class_weights = decision.effective_weights();
    if (!class_weights.empty()) {
        double weighted = 0;
        for (const ClassWeight& part : classes) {
            weighted += part.weight * class_weights[part.label];
        }
        loss_scale = schema.weights.real(all.weight) / weighted;
        for (double& factor : class_weights) {
            factor *= loss_scale;
        }
    }
}

Scorer Policy::make_scorer() const {
    if (has_rates()) {
        return Scorer(
            {schema.weights, schema.numbers.sums, schema.numbers.centre, schema.numbers.spread});
    }
    return is_classification()
               ? Scorer(impurity, schema.weights, schema.target.classes.size(), class_weights)
               : Scorer(schema.weights, schema.numbers.sums);
}

bool Policy::may_split(const NodeStats& stats, std::size_t depth) const {
    const bool is_mixed = is_classification() ? schema.weights.real(stats.minority()) >
                                                    (follows_j48 ? j48_tolerance : 0)
                                              : !stats.is_constant;
    return is_mixed && depth < options.max_depth && stats.weight >= min_split &&
           stats.weight >= 2 * min_leaf;
}

Policy::Risk Policy::risk(const NodeStats& stats) const {
    if (!is_classification() || decision.is_plain() || stats.sums.empty()) {
        return {schema.weights.real(stats.weight),
                is_classification() ? schema.weights.real(stats.minority()) : stats.squared_error};
    }
    const SmallVector<ClassWeight> classes = stats.classes(schema.weights);
    double weight = 0;
    double squares = 0;
    for (const ClassWeight& part : classes) {
        weight += part.weight * class_weights[part.label];
        squares += part.weight * class_weights[part.label] * class_weights[part.label];
    }
    // A row that counts 25 times is still one observation; auto goes by Kish's effective number.
    return {weight, std::min(weight, loss_scale * decision.loss(classes, decision.choose(classes))),
            options.algorithm == Algorithm::Auto ? squares / weight : 1};
}

double Policy::impurity_of(const NodeStats& stats, Scorer& scorer) const {
    if (fits_gradients()) {
        // Gradients have no impurity. Rounding errors go with the loss that the node's step saves.
        const double gradient = newton.gradients.real(amount_in(stats.sums, gradient_statistic));
        return 1e3 * std::abs(stats.step.value * gradient) / schema.weights.real(stats.weight);
    }
    return is_regression() ? stats.squared_error / schema.weights.real(stats.weight)
                           : scorer.impurity(scorer.prepare(stats.sums, stats.sums).sums);
}

// Rare events have a mean deviance far under 1, but a split's saving varies as much as ever.
double Policy::noise(double node_impurity) const {
    const double spread = schema.numbers.spread;
    return has_rates() ? std::max(node_impurity, 1 / schema.exposure_unit / spread / spread)
                       : node_impurity;
}

// Under a normal model, removing a share s of n rows' squared error saves n s / (2 ln 2) bits.
double Policy::price_of_bit(double node_impurity) const {
    return impurity == Impurity::Entropy ? 1 : 2 * std::numbers::ln2 * noise(node_impurity);
}

GainScale Policy::gain_scale(double node_impurity) const {
    const double tolerance = follows_j48 ? j48_tolerance : 1e-12 * node_impurity;
    if (options.algorithm == Algorithm::Forest) {
        // Only subsets pay, and they pay double, since no pruning will undo a lucky one.
        return {tolerance, 4 * std::numbers::ln2 * node_impurity, node_impurity};
    }
    return {tolerance, charges_for_splits ? price_of_bit(node_impurity) : 0, node_impurity};
}

} // namespace dt
