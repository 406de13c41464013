// The shortcuts of the searches against trying everything.
#include <algorithm>
#include <array>

#include "core/base/text.hpp"
#include "core/model/model_json.hpp"
#include "core/model/weakest_links.hpp"
#include "core/prune/folds.hpp"
#include "support/naive.hpp"
#include "support/property.hpp"

namespace dt::support {
namespace {

// One column of categories, of which the first may be NULL. The targets are 0 to `classes` - 1.
struct Crosstab {
    Crosstab(Random& random, std::size_t values, std::size_t classes, bool numbers)
        : sample{{Type::Text}, {}, numbers ? Type::Double : Type::Text, true},
          counts(values, naive::Counts(classes)) {
        const bool has_null = random.one_in(3);
        for (std::size_t value = 0; value < values; ++value) {
            const Datum category = has_null && value == 0 ? Datum() : nth_value(Type::Text, value);
            for (std::size_t left = random.between(1, 2 * classes); left > 0; --left) {
                const std::size_t label = random.below(classes);
                const auto weight = static_cast<double>(random.between(1, 20));
                counts[value][label] += weight;
                sample.records.push_back(
                    {{category},
                     numbers ? Datum(static_cast<double>(label)) : Datum(concat(label)),
                     weight});
            }
        }
    }

    [[nodiscard]] double best_gain(double (*impurity)(const naive::Counts&)) const {
        double best = 0;
        for (unsigned subset = 1; subset < 1U << (counts.size() - 1); ++subset) {
            std::vector<naive::Counts> sides(2, naive::Counts(counts.front().size()));
            for (std::size_t value = 0; value < counts.size(); ++value) {
                for (std::size_t label = 0; label < counts[value].size(); ++label) {
                    sides[subset >> value & 1U][label] += counts[value][label];
                }
            }
            best = std::max(best, naive::gain(impurity, sides, 0));
        }
        return best;
    }

    [[nodiscard]] double found_gain(const std::string& criterion) const {
        const Recipe stump{"cart", concat(R"("max_depth": 1, "min_leaf": 1, "prune": "none", )",
                                          R"("criterion": ")", criterion, "\"")};
        return read_model(train(sample, stump)).trees.front().nodes.front().gain;
    }

    Sample sample;
    std::vector<naive::Counts> counts;
};

double variance(const naive::Counts& counts) {
    naive::Moments moments;
    for (std::size_t number = 0; number < counts.size(); ++number) {
        if (counts[number] > 0) {
            moments.add(static_cast<double>(number), counts[number]);
        }
    }
    return moments.squared_error / moments.weight;
}

RC_GTEST_PROP(SubsetSearch, IsExactForTwoClasses, ()) {
    Random random = drawn_random();
    const Crosstab histogram(random, random.between(2, 12), 2, false);
    RC_ASSERT(std::abs(histogram.found_gain("gini") - histogram.best_gain(naive::gini)) < 1e-9);
    RC_ASSERT(std::abs(histogram.found_gain("gain") - histogram.best_gain(naive::entropy)) < 1e-9);
}

RC_GTEST_PROP(SubsetSearch, IsExactForNumbers, ()) {
    Random random = drawn_random();
    const Crosstab histogram(random, random.between(2, 12), 5, true);
    RC_ASSERT(std::abs(histogram.found_gain("variance") - histogram.best_gain(variance)) < 1e-9);
}

RC_GTEST_PROP(SubsetSearch, IsExactForFewCategories, ()) {
    Random random = drawn_random();
    const std::size_t classes = random.between(3, 6);
    const Crosstab histogram(random, random.between(2, 10), classes, false);
    RC_ASSERT(std::abs(histogram.found_gain("gini") - histogram.best_gain(naive::gini)) < 1e-9);
    RC_ASSERT(std::abs(histogram.found_gain("gain") - histogram.best_gain(naive::entropy)) < 1e-9);
}

// Breiman's procedure: cut off the subtree that saves least per leaf, until none is left.
std::vector<double> prices_by_weakest_link(std::vector<PruningNode> links) {
    std::vector<double> prices(links.size());
    while (links.front().added_leaves > 0) {
        std::vector<PruningNode> subtrees = links;
        std::size_t weakest = 0;
        double lowest = HUGE_VAL;
        for (std::size_t id = links.size(); id-- > 0;) {
            const auto [parent, saving, leaves] = subtrees[id];
            if (leaves > 0 && saving / static_cast<double>(leaves) < lowest) {
                lowest = saving / static_cast<double>(leaves);
                weakest = id;
            }
            if (leaves > 0 && id > 0) {
                subtrees[parent].saving += saving;
                subtrees[parent].added_leaves += leaves;
            }
        }
        for (std::size_t id = weakest; id < links.size(); ++id) {
            if (links[id].added_leaves > 0 &&
                (id == weakest || links[links[id].parent].added_leaves == 0)) {
                links[id].added_leaves = 0;
                prices[id] = lowest;
            }
        }
    }
    return prices;
}

RC_GTEST_PROP(BreakingPrices, AreThoseOfWeakestLinkPruning, ()) {
    Random random = drawn_random();
    const bool has_ties = random.one_in(2);
    std::vector<PruningNode> links(1);
    for (std::size_t left = random.below(60); left > 0; --left) {
        const auto id = static_cast<NodeId>(random.below(links.size()));
        if (links[id].added_leaves == 0) {
            links[id].saving = has_ties ? static_cast<double>(random.below(4)) : random.fraction();
            links[id].added_leaves = random.pick(std::array{1, 1, 2, 4});
            links.insert(links.end(), links[id].added_leaves + 1, PruningNode{id});
        }
    }
    const std::vector<double> prices = breaking_prices(links);
    const std::vector<double> expected = prices_by_weakest_link(links);
    for (std::size_t id = 0; id < links.size(); ++id) {
        RC_ASSERT(std::abs(prices[id] - expected[id]) < 1e-12);
    }

    // After the whole tree, each step has the splits that outlast its price.
    const std::vector<PruningStep> steps = pruning_steps(links, prices);
    for (std::size_t i = 0; i < steps.size(); ++i) {
        std::size_t leaves = 1;
        for (std::size_t id = 0; id < links.size(); ++id) {
            leaves += i == 0 || expected[id] > steps[i].price + 1e-10 ? links[id].added_leaves : 0;
        }
        RC_ASSERT(steps[i].leaves == leaves);
    }
    RC_ASSERT(steps.back().leaves == 1U);
}

RC_GTEST_PROP(Folds, DealCopiesOrWholeRowsEvenly, ()) {
    Random random = drawn_random();
    Dataset data;
    data.schema.rows = random.between(1, 200);
    data.schema.weights = FixedPoint(1e4, 40);
    data.columns.resize(1);
    const bool weighted = random.one_in(2);
    const bool has_fractions = weighted && random.one_in(2);
    const Amount one = data.schema.weights.one();
    Buffer<Amount> weights;
    for (Row row = 0; row < data.schema.rows; ++row) {
        data.columns[0].wide.push_back(static_cast<Code>(random.below(20)));
        data.labels.push_back(static_cast<Label>(random.below(2)));
        const Amount copies = weighted ? static_cast<Amount>(random.between(1, 25)) : 1;
        weights.push_back(copies * one - (has_fractions ? one / 3 : 0));
    }
    data.weights = weighted ? weights : Buffer<Amount>();

    const Workers workers(1);
    const std::size_t count = random.between(2, 10);
    const Folds folds(data, count, random.bits(), workers);
    Buffer<Amount> dealt(weights.size(), 0);
    std::vector<Amount> sizes(count);
    for (std::size_t fold = 0; fold < count; ++fold) {
        Buffer<Amount> whole = folds.outside(fold);
        RC_ASSERT(std::ranges::min(whole) >= 0);
        for (const auto& [row, weight] : folds.inside(fold)) {
            whole[row] += weight;
            dealt[row] += weight;
            sizes[fold] += has_fractions ? one : weight;
            RC_ASSERT(!has_fractions || weight == weights[row]);
        }
        RC_ASSERT(std::ranges::equal(whole, weights));
    }
    RC_ASSERT(std::ranges::equal(dealt, weights));
    RC_ASSERT(std::ranges::max(sizes) - std::ranges::min(sizes) <= one);
}

// All figures are exact in binary, so ties are too.
RC_GTEST_PROP(Decision, ChoosesTheFirstClassOfLeastExpectedCost, ()) {
    Random random = drawn_random();
    const auto classes = static_cast<std::uint32_t>(random.between(1, 5));
    const std::size_t kind = random.below(3); // plain, with class weights, with costs too
    Decision decision;
    for (std::uint32_t actual = 0; actual < classes && kind > 0; ++actual) {
        decision.class_weights.push_back(random.pick(std::array{0.25, 1.0, 1.0, 3.0}));
        for (std::uint32_t predicted = 0; predicted < classes && kind > 1; ++predicted) {
            if (actual != predicted && random.one_in(2)) {
                decision.costs.push_back(
                    {actual, predicted, random.pick(std::array{0.0, 0.5, 1.0, 2.0, 10.0})});
            }
        }
    }
    for (int attempt = 0; attempt < 20; ++attempt) {
        naive::Counts counts(classes);
        std::vector<ClassWeight> present;
        counts[random.below(classes)] = 1;
        for (std::uint32_t label = 0; label < classes; ++label) {
            counts[label] += static_cast<double>(random.below(3));
            if (counts[label] > 0) {
                present.push_back({label, counts[label]});
            }
        }
        const std::vector<double> costs = naive::expected_costs(decision, counts);
        const auto best =
            static_cast<std::uint32_t>(std::ranges::min_element(costs) - costs.begin());
        RC_ASSERT(decision.choose(present) == best);
        RC_ASSERT(decision.loss(present, classes - 1) == costs.back());
    }
}

} // namespace
} // namespace dt::support
