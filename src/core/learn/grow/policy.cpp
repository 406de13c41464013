#include "core/learn/grow/policy.hpp"

#include <numbers>
#include <numeric>

#include "core/learn/options/decision_options.hpp"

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

} // namespace

Policy::Policy(const Options& chosen, const Schema& table, const Totals& all)
    : options(chosen), schema(table), impurity(impurity_for(chosen.criterion)),
      follows_j48(chosen.algorithm == Algorithm::C45 || chosen.algorithm == Algorithm::Rules),
      tests_significance(chosen.algorithm == Algorithm::Chaid),
      charges_for_tests((follows_j48 || chosen.algorithm == Algorithm::Auto) &&
                        (impurity == Impurity::Entropy || (is_regression() && table.large))),
      charges_for_branches(follows_j48 && charges_for_tests && table.large &&
                           chosen.prune == Prune::Error && !chosen.subtree_raising),
      takes_zero_gain(chosen.algorithm == Algorithm::Id3 || chosen.algorithm == Algorithm::Cart ||
                      chosen.algorithm == Algorithm::Forest),
      features(table.domains.size()) {
    std::iota(features.begin(), features.end(), 0);
    if (is_regression()) {
        return;
    }
    const OftenTwo<ClassWeight> classes = all.classes(table.weights);
    decision = decision_for(chosen, table.target, classes);
    factors = decision.stakes();
    if (!factors.empty()) {
        double steered = 0;
        for (const ClassWeight& part : classes) {
            steered += part.weight * factors[part.label];
        }
        loss_scale = table.weights.real(all.weight) / steered;
        for (double& factor : factors) {
            factor *= loss_scale;
        }
    }
}

Policy Policy::for_gradients() const {
    Policy policy = *this;
    policy.impurity = Impurity::Variance;
    policy.decision = {};
    policy.factors.clear();
    return policy;
}

Statistic Policy::statistic() const {
    if (is_regression()) {
        return {Statistic::Kind::Moments, tests_significance ? squares_slot + 1 : sum_slot + 1};
    }
    return {Statistic::Kind::Classes, schema.target.classes.size()};
}

Scorer Policy::make_scorer() const {
    if (newton) {
        return {schema.weights, *newton};
    }
    return is_regression()
               ? Scorer(schema.weights, schema.numbers.sums)
               : Scorer(impurity, schema.weights, schema.target.classes.size(), factors);
}

bool Policy::may_split(const Totals& totals, std::size_t depth) const {
    const bool is_mixed = is_regression() ? !totals.is_constant
                                          : schema.weights.real(totals.minority()) >
                                                (follows_j48 ? j48_tolerance : 0);
    return is_mixed && depth < options.max_depth && totals.weight >= min_split &&
           totals.weight >= 2 * min_leaf;
}

Policy::Risk Policy::risk(const Totals& totals) const {
    if (decision.is_plain() || totals.sums.empty()) {
        return {schema.weights.real(totals.weight),
                is_regression() ? totals.squared_error : schema.weights.real(totals.minority())};
    }
    const OftenTwo<ClassWeight> classes = totals.classes(schema.weights);
    double weight = 0;
    double squares = 0;
    for (const ClassWeight& part : classes) {
        weight += part.weight * factors[part.label];
        squares += part.weight * factors[part.label] * factors[part.label];
    }
    // A row that counts 25 times is still one observation; auto goes by Kish's effective number.
    return {weight, std::min(weight, loss_scale * decision.loss(classes, decision.choose(classes))),
            options.algorithm == Algorithm::Auto ? squares / weight : 1};
}

double Policy::impurity_of(const Totals& totals, Scorer& scorer) const {
    return is_regression() ? totals.squared_error / schema.weights.real(totals.weight)
                           : scorer.impurity(scorer.prepare(totals.sums, totals.sums).sums);
}

// Under a normal model, removing a share s of n rows' squared error saves n s / (2 ln 2) bits.
double Policy::price_of_bit(double node_impurity) const {
    if (options.algorithm == Algorithm::Forest) {
        // For subsets only, and double: a fully grown tree has no pruning to undo a lucky one.
        return 4 * std::numbers::ln2 * node_impurity;
    }
    return !charges_for_tests ? 0 : is_regression() ? 2 * std::numbers::ln2 * node_impurity : 1;
}

} // namespace dt
