#include "core/prune/cost_complexity.hpp"

namespace dt {
namespace {

// Returns the cp that saves most, and its saving. A tie goes to the smaller tree.
std::pair<double, double> best_of(std::span<const double> candidates,
                                  std::span<const double> savings) {
    std::size_t best = candidates.size() - 1;
    for (std::size_t i = best; i-- > 0;) {
        best = savings[i] > savings[best] + 1e-9 * std::abs(savings[best]) ? i : best;
    }
    return {candidates[best], savings[best]};
}

} // namespace

PruningPath::PruningPath(const GrownTree& tree, const Policy& policy)
    : tree_(tree), policy_(policy), links_(tree.size()) {
    Scorer scorer = policy.make_scorer();
    root_cost_ =
        policy.impurity_of(tree.front().stats, scorer) * policy.risk(tree.front().stats).weight;

    for (NodeId id = 0; id < tree.size(); ++id) {
        const GrownNode& node = tree[id];
        if (node.is_leaf() || (id > 0 && links_[id].parent == no_node) || root_cost_ <= 0) {
            continue;
        }
        for (const NodeId child : node.children) {
            links_[child].parent = id;
        }
        links_[id].saving = node.reliability * node.reliability *
                            scorer.saving(histogram_of_children(tree, node)) / root_cost_;
        links_[id].added_leaves = node.children.size() - 1;
    }
    prices_ = breaking_prices(links_);
}

Selection PruningPath::at(double cp) const {
    Selection kept(links_.size());
    for (std::size_t id = 0; id < links_.size(); ++id) {
        kept[id] = cp == 0 || prices_[id] > cp * (1 + 1e-9); // a tie goes to the smaller tree
    }
    return kept;
}

Selection PruningPath::within(std::size_t leaves) const {
    const std::vector<PruningStep> steps = pruning_steps(links_, prices_);
    const auto fits = [&](const PruningStep& step) { return step.leaves <= leaves; };
    return at(std::ranges::find_if(steps, fits)->price);
}

std::vector<double> PruningPath::candidates() const {
    const std::vector<PruningStep> steps = pruning_steps(links_, prices_);
    std::vector<double> cps;
    for (std::size_t i = 0; i + 1 < steps.size(); ++i) {
        // Splits that remove nothing are never worth keeping.
        if (steps[i + 1].price > 0) {
            cps.push_back(steps[i].price > 0 ? std::sqrt(steps[i].price * steps[i + 1].price)
                                             : steps[i + 1].price / 2);
        }
    }
    cps.push_back(HUGE_VAL);
    return cps;
}

void PruningPath::add_savings(std::span<const double> savings, std::span<const double> candidates,
                              std::span<double> totals) const {
    std::vector<double> lost_after(candidates.size() + 1);
    for (std::size_t id = 0; id < links_.size(); ++id) {
        const auto end = std::upper_bound(candidates.begin(), candidates.end(), prices_[id]);
        lost_after[end - candidates.begin()] += savings[id];
    }
    double kept = 0;
    for (std::size_t i = candidates.size(); i-- > 0;) {
        kept += lost_after[i + 1];
        totals[i] += kept;
    }
}

std::size_t PruningPath::leaves_to_leave(double share) const {
    std::size_t fewest = SIZE_MAX;
    for (const PruningStep& step : pruning_steps(links_, prices_)) {
        fewest = 1 - step.saving <= share ? step.leaves : fewest;
    }
    return fewest;
}

// The best of many useless splits still seems to remove the impurity of a few rows, and on new
// rows adds as much. That number grows with the logarithm of the splits that were tried.
Buffer<double> PruningPath::expected_savings() const {
    const double luck = 4 * std::log(20.0 * static_cast<double>(policy_.schema.domains.size() + 1));
    Scorer scorer = policy_.make_scorer();
    Buffer<double> expected(links_.size(), 0);
    for (std::size_t id = 0; id < links_.size(); ++id) {
        if (links_[id].added_leaves > 0) {
            expected[id] = links_[id].saving * root_cost_ -
                           luck * static_cast<double>(links_[id].added_leaves) *
                               policy_.noise(policy_.impurity_of(tree_[id].stats, scorer));
        }
    }
    return expected;
}

double PruningPath::estimated() const {
    const std::vector<double> cps = candidates();
    std::vector<double> savings(cps.size());
    add_savings(expected_savings(), cps, savings);
    return best_of(cps, savings).first;
}

void Validation::add(const GrownTree& tree, std::span<const Folds::Part> held_out,
                     const Workers& workers) {
    PruningPath(tree, policy_)
        .add_savings(held_out_savings(tree, data_, held_out, Loss::Probabilities, policy_, workers),
                     cps_, savings_);
}

std::pair<double, double> Validation::best() const {
    return best_of(cps_, savings_);
}

} // namespace dt
