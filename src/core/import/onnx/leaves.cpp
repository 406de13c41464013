#include "core/import/onnx/leaves.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <utility>
#include <vector>

#include "core/foreign/refusals.hpp"

namespace dt::onnx::reading {
namespace {

// Each weight was rounded to 32 bits, so a leaf's shares miss 1 by up to about 6e-8.
constexpr double share_tolerance = 2e-7;

[[noreturn]] void refuse_raw_scores() {
    refuse_unsupported("a classifier whose outputs are not probabilities",
                       "Convert it without raw_scores. Its trees must average shares of the "
                       "classes, or add up to a logistic or softmax margin.");
}

double weight_for(std::span<const LeafWeight> weights, std::uint32_t target) {
    const auto found = std::ranges::lower_bound(weights, target, {}, &LeafWeight::target);
    return found != weights.end() && found->target == target ? found->value : 0;
}

// A share is a ratio of counts, which the file divides by `factor` and rounds to 32 bits. That
// would break ties between classes, so this returns the simple fraction that rounds to the weight,
// if any.
double share_of(double weight, double factor) {
    // Fractions up to this denominator lie too far apart for two to round alike.
    constexpr double greatest_denominator = 2048;
    const double share = weight * factor;
    // These are the last two convergents of the share's continued fraction.
    std::array<double, 2> numerators{0, 1};
    std::array<double, 2> denominators{1, 0};
    for (double rest = share; share > 0 && share < 2;) {
        const double whole = std::floor(rest);
        numerators = {numerators[1], whole * numerators[1] + numerators[0]};
        denominators = {denominators[1], whole * denominators[1] + denominators[0]};
        if (!(denominators[1] <= greatest_denominator)) {
            break;
        }
        const double fraction = numerators[1] / denominators[1];
        if (static_cast<float>(fraction / factor) == weight) {
            return fraction;
        }
        if (rest == whole) {
            break;
        }
        rest = 1 / (rest - whole);
    }
    return share;
}

// A pure leaf stays pure, though its weight was rounded.
Buffer<ClassWeight> complementary_shares(double share) {
    if (!(share >= 0 && share <= 1 + share_tolerance)) {
        refuse_raw_scores();
    }
    share = share >= 1 - 0x1p-24 ? 1 : share;
    return {{0, 1 - share}, {1, share}};
}

Buffer<ClassWeight> listed_shares(std::span<const LeafWeight> weights, double factor) {
    Buffer<ClassWeight> shares;
    double total = 0;
    for (const auto& [target, value] : weights) {
        total += value >= 0 ? value * factor : std::nan("");
        if (value > 0) {
            shares.push_back({target, share_of(value, factor)});
        }
    }
    if (!(std::abs(total - 1) <= share_tolerance)) {
        refuse_raw_scores();
    }
    return shares;
}

// `scale` is what a weight counts in the sum, so in a mean it counts that for every tree.
void add_forest(const Ensemble& ensemble, double scale, Unfolding& unfolding, ForeignModel& model) {
    const double factor = scale * static_cast<double>(ensemble.roots.size());
    const double base = model.base.front();
    if (ensemble.targets > 1 &&
        std::ranges::any_of(model.base, [](double value) { return value != 0; })) {
        refuse_raw_scores();
    }
    model.aggregation = Aggregation::Mean;
    model.base.clear();
    for (const std::uint32_t root : ensemble.roots) {
        UnfoldedTree unfolded = unfolding.tree_at(root);
        for (const auto& [id, weights] : unfolded.leaves) {
            ForeignNode& leaf = unfolded.tree.nodes[id];
            if (model.classes.names.empty()) {
                leaf.value = factor * weight_for(weights, 0) + base;
            } else if (ensemble.targets == 1) {
                leaf.shares = complementary_shares(share_of(weight_for(weights, 0), factor) + base);
            } else {
                leaf.shares = listed_shares(weights, factor);
            }
        }
        model.trees.push_back(std::move(unfolded.tree));
    }
}

Buffer<std::uint32_t> targets_of(const UnfoldedTree& unfolded) {
    Buffer<std::uint32_t> targets;
    for (const UnfoldedTree::Leaf& leaf : unfolded.leaves) {
        for (const LeafWeight weight : leaf.weights) {
            targets.push_back(weight.target);
        }
    }
    std::ranges::sort(targets);
    targets.erase(std::unique(targets.begin(), targets.end()), targets.end());
    return targets;
}

// One of our trees adds to one margin, and each margin has as many. So a tree is copied for each of
// its targets, and leaves of 0 make up the numbers.
void add_boosted(const Ensemble& ensemble, double scale, Unfolding& unfolding,
                 ForeignModel& model) {
    std::vector<std::size_t> rounds(ensemble.targets);
    for (const std::uint32_t root : ensemble.roots) {
        UnfoldedTree unfolded = unfolding.tree_at(root);
        const Buffer<std::uint32_t> targets = targets_of(unfolded);
        for (const std::uint32_t target : targets) {
            if (target != targets.front()) {
                unfolded = unfolding.tree_at(root);
            }
            for (const auto& [id, weights] : unfolded.leaves) {
                unfolded.tree.nodes[id].value = scale * weight_for(weights, target);
            }
            model.trees.push_back({std::exchange(unfolded.tree.nodes, {}), target});
            ++rounds[target];
        }
    }
    const std::size_t most = std::max<std::size_t>(std::ranges::max(rounds), 1);
    for (std::uint32_t target = 0; target < rounds.size(); ++target) {
        for (std::size_t round = rounds[target]; round < most; ++round) {
            unfolding.count_nodes(1);
            model.trees.push_back({Buffer<ForeignNode>(1), target});
        }
    }
}

// skl2onnx writes a forest as a sum, which differs from its boosting in having no base. It also
// writes LightGBM's sums so, but those number their nodes in another order.
bool is_forest_of_numbers(const Ensemble& ensemble, std::string_view producer) {
    return ensemble.averages ||
           (ensemble.base.empty() && (ensemble.roots.size() == 1 ||
                                      (producer == "skl2onnx" && ensemble.is_numbered_in_order)));
}

// Returns nothing where the outputs are the leaves' own shares.
std::optional<Link> link_of(const Ensemble& ensemble, const Scores& scores) {
    using enum Transform;
    if (ensemble.pairing == Ensemble::Pairing::Complement) {
        if (scores.transform != None || scores.scale != 1) {
            refuse_raw_scores();
        }
        return std::nullopt;
    }
    if (ensemble.pairing == Ensemble::Pairing::Opposite) {
        if (scores.transform != Sigmoid && scores.transform != Softmax) {
            refuse_raw_scores();
        }
        return Link::Logistic;
    }
    if (ensemble.targets == 1) {
        return scores.transform == Exp       ? Link::Log
               : scores.transform == Sigmoid ? Link::Logistic
                                             : Link::Identity;
    }
    if (scores.transform == Softmax) {
        return Link::Softmax;
    }
    if (!scores.classes) {
        refuse_unsupported("a model of several targets", "Train one model for each.");
    }
    if (scores.transform != None) {
        refuse_raw_scores();
    }
    return std::nullopt;
}

} // namespace

ForeignModel model_of_trees(const Ensemble& ensemble, const Scores& scores,
                            std::string_view producer, Unfolding& unfolding) {
    const std::optional<Link> link = link_of(ensemble, scores);
    ForeignModel model;
    model.imported = {"onnx", Imported::Weights::None};
    model.link = link.value_or(Link::Identity);
    if (link != Link::Identity && link != Link::Log) {
        model.classes = scores.classes
                            ? *scores.classes
                            : numbered_classes(std::max<std::size_t>(ensemble.targets, 2));
    }
    // The softmax of -s and s is the logistic function of 2s.
    const bool doubles = link == Link::Logistic && scores.transform == Transform::Softmax;
    const double scale = scores.scale * (doubles ? 2 : 1);
    for (std::size_t target = 0; target < ensemble.targets; ++target) {
        model.base.push_back((ensemble.base.empty() ? 0 : scale * ensemble.base[target]) +
                             scores.offset);
    }
    const double leaf_scale =
        ensemble.averages ? scale / static_cast<double>(ensemble.roots.size()) : scale;
    if (!link || (link == Link::Identity && is_forest_of_numbers(ensemble, producer))) {
        add_forest(ensemble, leaf_scale, unfolding, model);
    } else {
        add_boosted(ensemble, leaf_scale, unfolding, model);
    }
    return model;
}

} // namespace dt::onnx::reading
