// TreeSHAP against Shapley's own formula, over every subset of the features.
#include <bit>

#include <gtest/gtest.h>

#include "core/predict/shapley.hpp"
#include "support/random.hpp"

namespace dt::support {
namespace {

// Walks the stored nodes, and shares nothing with the compiled tree.
struct Game {
    const Classifier& classifier;
    std::span<const Input> inputs;
    std::optional<std::uint32_t> label;
    const std::vector<Node>& nodes = classifier.model.trees.front().nodes;

    [[nodiscard]] const Input& input(std::uint32_t feature) const {
        return inputs[classifier.predictor.input_of(feature)];
    }

    static NodeId choose(const Node& node, const std::vector<Branch>& branches, Point point) {
        NodeId rest = no_node;
        for (std::size_t i = 0; i < branches.size(); ++i) {
            const Branch& branch = branches[i];
            if (branch.kind == Branch::Kind::UpTo
                    ? point <= branch.bound
                    : std::ranges::count(branch.categories, point.key) > 0) {
                return node.children[i];
            }
            rest = branch.kind == Branch::Kind::Rest ? node.children[i] : rest;
        }
        return rest;
    }

    [[nodiscard]] NodeId child_for_unknown(const Node& node) const {
        for (const auto& [feature, branches] : node.surrogates) {
            const NodeId child = choose(node, {branches[0], branches[1]}, input(feature).point);
            if (input(feature).known && child != no_node) {
                return child;
            }
        }
        return node.unknown_child != no_node || classifier.model.blends
                   ? node.unknown_child
                   : classifier.model.trees.front().heaviest_child(node);
    }

    // NOLINTNEXTLINE(misc-no-recursion): the trees are small
    [[nodiscard]] double worth(unsigned present, NodeId id = 0) const {
        const Node& node = nodes[id];
        if (node.is_leaf()) {
            return node.estimate(label);
        }
        const bool is_present =
            (present >> classifier.predictor.whole_column(node.feature) & 1) != 0;
        if (is_present && input(node.feature).known) {
            std::vector<Branch> branches;
            for (const NodeId child : node.children) {
                branches.push_back(nodes[child].branch);
            }
            const NodeId child = choose(node, branches, input(node.feature).point);
            return child == no_node ? node.estimate(label) : worth(present, child);
        }
        if (is_present && child_for_unknown(node) != no_node) {
            return worth(present, child_for_unknown(node));
        }
        double sum = 0;
        double weight = 0;
        for (const NodeId child : node.children) {
            sum += nodes[child].weight * worth(present, child);
            weight += nodes[child].weight;
        }
        return sum / weight;
    }

    [[nodiscard]] double shapley_value(std::size_t feature) const {
        const auto players = static_cast<int>(classifier.model.features.size());
        double value = 0;
        for (unsigned others = 0; others < 1U << players; ++others) {
            if ((others >> feature & 1) == 0) {
                const int before = std::popcount(others);
                value += std::tgamma(before + 1) * std::tgamma(players - before) /
                         std::tgamma(players + 1) * (worth(others | 1U << feature) - worth(others));
            }
        }
        return value;
    }
};

Recipe tree_recipe(Random& random, const Sample& sample) {
    Recipe recipe = random_recipe(random, sample);
    while (recipe.algorithm == "rules") {
        recipe = random_recipe(random, sample);
    }
    return recipe;
}

TEST(Shapley, EqualsBruteForceAndAddsUpToThePrediction) {
    std::size_t with_several_causes = 0;
    for (std::uint64_t seed = 0; seed < 400; ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        const Sample sample = random_sample(random, {.fewest_rows = 30, .most_columns = 5});
        Classifier classifier(train(sample, tree_recipe(random, sample)));
        const Shapley shapley(classifier.predictor);
        double scale = 0;
        for (const Node& node : classifier.model.trees.front().nodes) {
            scale = std::max(scale, sample.is_regression() ? std::abs(node.value) : 1);
        }
        for (int row = 0; row < 4; ++row) {
            Prediction& prediction = classifier.given(sample.types, random_row(random, sample));
            const auto label =
                sample.is_regression() ? std::nullopt : std::optional(prediction.label());
            const Game game{classifier, prediction.inputs, label};
            const auto [baseline, contributions] = shapley.of(prediction.inputs, label);
            EXPECT_NEAR(baseline, game.worth(0), 1e-13 * scale);
            double sum = baseline;
            for (std::size_t feature = 0; feature < contributions.size(); ++feature) {
                EXPECT_NEAR(contributions[feature], game.shapley_value(feature), 1e-13 * scale);
                sum += contributions[feature];
            }
            EXPECT_NEAR(sum, label ? prediction.probabilities()[*label] : prediction.value(),
                        1e-13 * scale);
            with_several_causes +=
                std::ranges::count_if(contributions, [](double c) { return c != 0; }) >= 3 ? 1 : 0;
        }
    }
    EXPECT_GT(with_several_causes, 150U);
}

} // namespace
} // namespace dt::support
