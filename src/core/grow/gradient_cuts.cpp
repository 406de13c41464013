#include "core/grow/gradient_cuts.hpp"

#include "core/base/random.hpp"
#include "core/base/vectorised.hpp"

namespace dt {
namespace {

struct GradientPair {
    double gradient;
    double hessian;
};

// What all the cuts of one sweep have in common.
struct CutTerms {
    GradientPair units;
    GradientPair already_low; // These two are in those units.
    GradientPair all;
    double l2;
    StepBounds bounds;
    double direction;
};

// Writes what the two sides of each cut save together, as in newton.hpp, and returns the most.
DT_VECTORISED double score_cuts(const double* gradients, const double* hessians, std::size_t count,
                                const CutTerms& shared, double* savings) {
    const CutTerms terms = shared;
    const auto bounded = [lowest = terms.bounds.lowest,
                          highest = terms.bounds.highest](double step) {
        step = step < lowest ? lowest : step;
        return step > highest ? highest : step;
    };
    double most = -HUGE_VAL;
#pragma omp simd reduction(max : most)
    for (std::size_t i = 0; i < count; ++i) {
        const double gradient = gradients[i] + terms.already_low.gradient;
        const double hessian = hessians[i] + terms.already_low.hessian;
        const double low_gradient = gradient * terms.units.gradient;
        const double high_gradient = (terms.all.gradient - gradient) * terms.units.gradient;
        const double low_hessian = hessian * terms.units.hessian;
        const double high_hessian = (terms.all.hessian - hessian) * terms.units.hessian;
        const double low_divisor = low_hessian + terms.l2;
        const double high_divisor = high_hessian + terms.l2;
        const double inverse = 1 / (low_divisor * high_divisor); // One division does for both.
        const double low_step = bounded(low_gradient * high_divisor * inverse);
        const double high_step = bounded(high_gradient * low_divisor * inverse);
        double saving = low_step * (2 * low_gradient - low_step * low_divisor) +
                        high_step * (2 * high_gradient - high_step * high_divisor);
        saving = (high_step - low_step) * terms.direction >= 0 ? saving : -HUGE_VAL;
        saving = (low_hessian < high_hessian ? low_hessian : high_hessian) >= least_hessian
                     ? saving
                     : -HUGE_VAL;
        savings[i] = saving;
        most = saving > most ? saving : most;
    }
    return most;
}

struct ScoredCut {
    std::size_t position = 0;
    double saving = -HUGE_VAL;
    bool unknown_is_low = false;
};

// The cuts of one feature at one node. Of those that tie, the lowest wins.
class Cuts {
public:
    Cuts(const RunningSums& sums, const NodeStats& node, const Policy& policy, double margin,
         double* savings)
        : sums_(sums), node_(node), policy_(policy), margin_(margin), savings_(savings) {}

    // Tries the cuts after the positions from `first` up to `end`.
    [[nodiscard]] ScoredCut best(std::size_t first, std::size_t end, bool unknown_is_low,
                                 int direction) const {
        const std::array<Amount, 3> low = unknown_is_low ? sums_.unknown : std::array<Amount, 3>{};
        const Amount least = policy_.min_leaf - low[weight_statistic];
        const Amount most = node_.weight - policy_.min_leaf - low[weight_statistic];
        while (first < end && sums_.weights[first] < least) {
            ++first;
        }
        while (first < end && sums_.weights[end - 1] > most) {
            --end;
        }
        const CutTerms terms{units_,
                             {static_cast<double>(low[gradient_statistic]),
                              static_cast<double>(low[hessian_statistic])},
                             all_,
                             policy_.newton.l2,
                             node_.step.bounds,
                             static_cast<double>(direction)};
        const double highest =
            score_cuts(sums_.gradients.data() + first, sums_.hessians.data() + first, end - first,
                       terms, savings_);
        if (!(highest - whole_ > margin_)) {
            return {};
        }
        const double* found = std::find_if(savings_, savings_ + (end - first), [&](double saving) {
            return saving >= highest - margin_;
        });
        return {first + (found - savings_), *found - whole_, unknown_is_low};
    }

private:
    const RunningSums& sums_;
    const NodeStats& node_;
    const Policy& policy_;
    double margin_;
    double* savings_;
    GradientPair units_{policy_.newton.gradients.real(1), policy_.newton.hessians.real(1)};
    GradientPair all_{static_cast<double>(amount_in(node_.sums, gradient_statistic)),
                      static_cast<double>(amount_in(node_.sums, hessian_statistic))};
    double whole_ =
        node_.step.value * (2 * all_.gradient * units_.gradient -
                            node_.step.value * (all_.hessian * units_.hessian + policy_.newton.l2));
};

// Draws a code between the node's lowest and highest, seeded by its sums, and returns the position
// of the cut that it falls into.
std::size_t random_position(const RunningSums& sums, FeatureId feature, const NodeStats& node,
                            std::uint64_t seed) {
    const std::span values = std::span(sums.values).first(sums.size);
    const Code code =
        values.front() + draw(seed, feature, node.weight, node.sums.back().amount, values.front()) %
                             (values.back() - values.front());
    return std::ranges::upper_bound(values, code) - values.begin() - 1;
}

} // namespace

Candidate GradientCuts::best(FeatureId feature, const RunningSums& sums, const NodeStats& node,
                             GainScale scale) {
    const bool has_unknown = sums.unknown[weight_statistic] > 0;
    Candidate candidate;
    candidate.exhausted = sums.size + (has_unknown ? 1 : 0) < 2;
    if (candidate.exhausted) {
        return candidate;
    }
    savings_.resize(std::max(savings_.size(), sums.size));
    const double node_weight = policy_->schema.weights.real(node.weight);
    const double margin = scale.tolerance * node_weight;
    const Cuts cuts(sums, node, *policy_, margin, savings_.data());

    const std::size_t last = sums.size - 1;
    const bool is_random = policy_->options.random_thresholds && last > 0;
    const std::size_t first =
        is_random ? random_position(sums, feature, node, policy_->tree_seed) : 0;
    const std::size_t end = is_random ? first + 1 : last;
    ScoredCut best = cuts.best(first, end, false, policy_->directions[feature]);
    if (has_unknown) {
        // The cut after the last value sets the NULLs apart, which have no place in the order.
        for (const ScoredCut other : {cuts.best(last, last + 1, false, 0),
                                      cuts.best(first, end, true, policy_->directions[feature])}) {
            const double lead = other.position < best.position ? -margin : margin;
            best = other.saving > best.saving + lead ? other : best;
        }
    }
    if (best.saving == -HUGE_VAL) {
        return candidate;
    }

    candidate.merit = candidate.score.gain = best.saving / node_weight;
    candidate.usable = candidate.merit > scale.tolerance;
    candidate.split.branches = 2;
    if (has_unknown) {
        candidate.split.unknown = best.unknown_is_low ? 0 : 1;
    }
    if (best.position == last) {
        candidate.split.rest = 0;
    } else {
        candidate.cut = {sums.values[best.position], sums.values[best.position + 1]};
    }
    return candidate;
}

} // namespace dt
