#include "core/grow/gradient_cuts.hpp"

#include "core/base/random.hpp"
#include "core/grow/gradient_savings.hpp"

namespace dt {
namespace {

struct ScoredCut {
    std::size_t position = 0;
    double saving = -HUGE_VAL;
    bool unknown_is_low = false;
};

// The cuts of one feature at one node. Of those that tie, the lowest wins.
class Cuts {
public:
    Cuts(const GradientBins& sums, const NodeStats& node, const Policy& policy, double margin,
         double to_beat, double* savings)
        : sums_(sums), node_(node), policy_(policy), margin_(margin), to_beat_(to_beat),
          savings_(savings) {}

    // Tries the cuts after the positions from `first` up to `end`.
    [[nodiscard]] ScoredCut best(std::size_t first, std::size_t end, bool unknown_is_low,
                                 int direction) {
        const std::array<Amount, 3> low = unknown_is_low ? sums_.unknown : std::array<Amount, 3>{};
        const Amount least = policy_.min_leaf - low[weight_statistic];
        const Amount most = node_.weight - policy_.min_leaf - low[weight_statistic];
        while (first < end && sums_.weights[first] < least) {
            ++first;
        }
        while (first < end && sums_.weights[end - 1] > most) {
            --end;
        }
        scorer_.already_low = {static_cast<double>(low[gradient_statistic]),
                               static_cast<double>(low[hessian_statistic])};
        scorer_.direction = direction;
        const double highest = scorer_.score(sums_.gradients.data() + first,
                                             sums_.hessians.data() + first, end - first, savings_);
        if (!(highest - scorer_.whole > to_beat_)) {
            return {};
        }
        const double* found = std::find_if(savings_, savings_ + (end - first), [&](double saving) {
            return saving >= highest - margin_;
        });
        return {first + (found - savings_), *found - scorer_.whole, unknown_is_low};
    }

private:
    const GradientBins& sums_;
    const NodeStats& node_;
    const Policy& policy_;
    double margin_;
    double to_beat_;
    double* savings_;
    GradientSavings scorer_{node_, policy_.newton};
};

// Draws a code between the node's lowest and highest, seeded by its sums, and returns the position
// of the cut that it falls into.
std::size_t random_position(const GradientBins& sums, FeatureId feature, const NodeStats& node,
                            std::uint64_t seed) {
    const std::span values = std::span(sums.values).first(sums.size);
    const Code code =
        values.front() + draw(seed, feature, node.weight, node.sums.back().amount, values.front()) %
                             (values.back() - values.front());
    return std::ranges::upper_bound(values, code) - values.begin() - 1;
}

} // namespace

Candidate GradientCuts::best(FeatureId feature, const GradientBins& sums, const NodeStats& node,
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
    // The slack keeps the leader from deciding between cuts that tie with each other.
    const double to_beat = std::max(margin, scale.leading * node_weight - 3 * margin);
    Cuts cuts(sums, node, *policy_, margin, to_beat, savings_.data());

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
