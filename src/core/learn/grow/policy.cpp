#include "core/learn/grow/policy.hpp"

namespace dt {

Policy::Policy(const Options& chosen, const Schema& table)
    : options(chosen), schema(table),
      impurity(chosen.criterion == Criterion::Gini ? Impurity::Gini : Impurity::Entropy),
      follows_j48(chosen.algorithm == Algorithm::C45),
      charges_for_cuts(follows_j48 && impurity == Impurity::Entropy),
      takes_zero_gain(chosen.algorithm == Algorithm::Id3) {}

bool Policy::may_split(const Totals& totals, std::size_t depth) const {
    return depth < options.max_depth && totals.weight >= min_split &&
           totals.weight >= 2 * min_leaf &&
           schema.weights.real(totals.minority()) > (follows_j48 ? j48_tolerance : 0);
}

} // namespace dt
