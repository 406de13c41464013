// Options, pruning estimates and value grouping, on cases small enough to work by hand.
#include <set>

#include <gtest/gtest.h>

#include "core/base/text.hpp"
#include "core/model/model_json.hpp"
#include "core/options/options.hpp"
#include "core/prune/error_estimate.hpp"
#include "core/render/formats.hpp"
#include "support/refusal.hpp"
#include "support/sample.hpp"

namespace dt::support {
namespace {

Options resolved(std::string_view algorithm, std::string_view json, bool large = false) {
    return GivenOptions(algorithm, json).resolve(Task::Classification, {.large = large});
}

// For the values a, b, c, ..., the rows of the classes A, B, C, ...
Sample sample_of(const std::vector<std::vector<std::size_t>>& counts) {
    Sample sample{{Type::Text}, {}};
    for (std::size_t value = 0; value < counts.size(); ++value) {
        for (std::size_t label = 0; label < counts[value].size(); ++label) {
            const Record record{{std::string(1, static_cast<char>('a' + value))},
                                std::string(1, static_cast<char>('A' + label))};
            sample.records.insert(sample.records.end(), counts[value][label], record);
        }
    }
    return sample;
}

std::string nested(const Sample& sample, const Recipe& recipe) {
    return nested_json(read_model(train(sample, recipe)), {});
}

Recipe grouped() {
    return {"c4.5", R"("categories": "grouped", "prune": "none")"};
}

// N (1 - 0.25^(1/N)), here as a rate.
TEST(ErrorEstimate, IsTheBinomialLimitWithoutErrors) {
    const ErrorEstimate estimate(0.25);
    EXPECT_NEAR(estimate.of({6, 0}) / 6, 0.206, 5e-4);
    EXPECT_NEAR(estimate.of({9, 0}) / 9, 0.143, 5e-4);
    EXPECT_DOUBLE_EQ(estimate.of({1, 0}), 0.75);
    EXPECT_EQ(estimate.of({0, 0}), 0);
}

TEST(ErrorEstimate, IsTheNormalLimitWithErrors) {
    const ErrorEstimate estimate(0.25);
    // With z = 0.67449: 16 (1.5 + 0.227468 + 0.818640) / 16.454936.
    EXPECT_NEAR(estimate.of({16, 1}), 2.475715, 1e-5);
    // Halfway from 16 (1 - 0.25^(1/16)) = 1.327935 to that.
    EXPECT_NEAR(estimate.of({16, 0.5}), 1.901825, 1e-5);
    EXPECT_DOUBLE_EQ(estimate.of({2, 1.6}), 2);
    EXPECT_EQ(ErrorEstimate(0.6).of({16, 3}), 3);
}

// The three leaves are charged 1.238 + 1.285 + 0.75 errors, and one leaf for all 2.476.
TEST(Pruning, TakesTheLeafThatIsExpectedToErrLess) {
    const Sample sample = sample_of({{6, 0}, {9, 0}, {0, 1}});
    EXPECT_EQ(nested(sample, {"c4.5", R"("prune": "none")"}),
              R"({"x0": {"a": "A", "b": "A", "c": "B"}})");
    EXPECT_EQ(nested(sample, {"c4.5", ""}), R"("A")");
    EXPECT_EQ(nested(sample, {"c4.5", R"("subtree_raising": false)"}), R"("A")");
}

// The ratio goes from 0.202 by way of 0.265 to 1 - H(0.15) = 0.390.
TEST(Grouping, MergesValuesWhileTheRatioImproves) {
    const Sample sample = sample_of({{9, 1}, {1, 9}, {8, 2}, {2, 8}});
    EXPECT_EQ(nested(sample, grouped()), R"j({"x0": {"in (a, c)": "A", "in (b, d)": "B"}})j");
    EXPECT_NEAR(read_model(train(sample, grouped())).trees[0].nodes[0].gain, 0.390160, 1e-6);
}

// Three pure groups have the ratio 1, which no merge can improve.
TEST(Grouping, MergesPureValuesOfOneClassAndThenStops) {
    EXPECT_EQ(nested(sample_of({{4, 0, 0}, {0, 4, 0}, {0, 0, 4}, {4, 0, 0}}), grouped()),
              R"j({"x0": {"in (a, d)": "A", "= b": "B", "= c": "C"}})j");
}

TEST(Grouping, MergesLightValuesUntilTwoGroupsAreLargeEnough) {
    EXPECT_EQ(nested(sample_of({{10, 0, 0}, {0, 1, 0}, {0, 0, 1}}), grouped()),
              R"j({"x0": {"= a": "A", "in (b, c)": "B"}})j");
}

// The tree is x0 = a: A; x0 = b, x1 = a: A; x0 = b, x1 = b: B. Its second path errs no more
// without the test of x0, and then covers 40 rows instead of 20.
TEST(Rules, DropTheConditionsThatAPathDoesNotNeed) {
    Sample sample{{Type::Text, Type::Text}, {}};
    for (const Record& record : std::vector<Record>{
             {{"a", "a"}, "A"}, {{"a", "b"}, "A"}, {{"b", "a"}, "A"}, {{"b", "b"}, "B"}}) {
        sample.records.insert(sample.records.end(), 20, record);
    }
    Classifier classifier(train(sample, {"rules", ""}));
    const ResultSet result_set = list_rules(classifier.model, std::vector<std::string>{"x0", "x1"});
    std::set<std::string> rules;
    for (std::size_t row = 0; row + 1 < result_set.rows(); ++row) {
        rules.insert(concat(result_set.cell(row, 1), ": ", result_set.cell(row, 2), " ",
                            result_set.cell(row, 3)));
    }
    EXPECT_EQ(rules, (std::set<std::string>{"x0 = 'a': A 40", "x1 = 'a': A 40",
                                            "x0 = 'b' AND x1 = 'b': B 20"}));
    EXPECT_EQ(classifier.label(sample.types, {"b", "b"}), "B");
    EXPECT_EQ(classifier.label(sample.types, {{}, "a"}), "A");
    EXPECT_EQ(classifier.given(sample.types, {"b", {}}).leaf(), 3U);
}

Model chaid_of(const std::vector<std::vector<std::size_t>>& counts, const std::string& options) {
    return read_model(train(sample_of(counts), Recipe{"chaid", options}.with(R"("min_leaf": 1)")));
}

// Chi-square is 5.0505, and p 0.024619.
TEST(Chaid, SplitsWherePIsAtMostAlpha) {
    EXPECT_EQ(chaid_of({{8, 2}, {3, 7}}, R"("alpha_split": 0.02462)").leaves(), 2U);
    EXPECT_EQ(chaid_of({{8, 2}, {3, 7}}, R"("alpha_split": 0.02461)").leaves(), 1U);
}

// Chi-square is 27.4286 and p 1.630e-7. The multiplier is 3, or 12 if the search is exhaustive.
TEST(Chaid, MergesAlikeCategoriesAndAdjustsP) {
    const auto tree = [](const std::string& options) {
        return nested_json(chaid_of({{30, 10}, {30, 10}, {10, 30}}, options), {});
    };
    const std::string split = R"j({"x0": {"in (a, b)": "A", "= c": "B"}})j";
    EXPECT_EQ(tree(R"("alpha_split": 4.891e-7)"), split);
    EXPECT_EQ(tree(R"("alpha_split": 4.889e-7)"), R"("A")");
    EXPECT_EQ(tree(R"("alpha_split": 1.957e-6, "exhaustive": true)"), split);
    EXPECT_EQ(tree(R"("alpha_split": 1.955e-6, "exhaustive": true)"), R"("A")");
}

TEST(Options, HaveDefaultsForEachAlgorithm) {
    const Options id3 = resolved("id3", "{}");
    EXPECT_EQ(id3.criterion, Criterion::Gain);
    EXPECT_EQ(id3.prune, Prune::None);
    EXPECT_EQ(id3.min_leaf, 1);

    const Options c45 = resolved("c4.5", "{}");
    EXPECT_EQ(c45.criterion, Criterion::GainRatio);
    EXPECT_EQ(c45.prune, Prune::Error);
    EXPECT_EQ(c45.prune_confidence, 0.25);
    EXPECT_EQ(c45.min_leaf, 2);
    EXPECT_EQ(c45.threshold, ThresholdRule::Lower);
}

TEST(Options, WorkOutTheDefaultsThatDependOnOthers) {
    EXPECT_EQ(resolved("c4.5", R"({"min_leaf": 3.5})").min_split, 7);
    EXPECT_TRUE(resolved("c4.5", "{}", false).subtree_raising);
    EXPECT_FALSE(resolved("c4.5", "{}", true).subtree_raising);
    EXPECT_TRUE(resolved("c4.5", R"({"subtree_raising": true})", true).subtree_raising);
}

TEST(Options, AreStoredInOneSpellingThatCanBeGivenAgain) {
    const std::string stored = resolved("c4.5", R"({"criterion": "gini", "max_depth": 3})").json;
    EXPECT_EQ(resolved("C45", R"({"MAX_DEPTH": 3.0, "criterion": "Gini", "min_leaf": null})").json,
              stored);
    EXPECT_EQ(resolved("c4.5", stored).json, stored);
}

TEST(Options, AreRefusedWithAReason) {
    const std::vector<std::pair<std::string, std::string>> refused = {
        {"[]", "options must be a JSON object"},
        {"{", "invalid options: not valid JSON"},
        {R"({"depth": 1})", R"(unknown option "depth")"},
        {R"({"max_depth": -1})", R"(invalid value -1 for option "max_depth")"},
        {R"({"max_depth": 1.5})", R"(invalid value 1.5 for option "max_depth")"},
        {R"({"min_leaf": "2"})", R"(invalid value "2" for option "min_leaf")"},
        {R"({"max_bins": 1})", R"(invalid value 1 for option "max_bins")"},
        {R"({"max_bins": 256})", R"(invalid value 256 for option "max_bins")"},
        {R"({"prune_confidence": 0})", R"(invalid value 0 for option "prune_confidence")"},
        {R"({"subtree_raising": 1})", R"(invalid value 1 for option "subtree_raising")"},
        {R"({"ordered": [1]})", R"(invalid value [1] for option "ordered")"},
        {R"({"min_leaf": 1, "MIN_LEAF": 2})", R"(option "min_leaf" is given twice)"},
        {R"({"prune": "none", "prune_confidence": 0.1})",
         R"(option "prune_confidence" applies only where "prune" is "error")"},
    };
    for (const auto& entry : refused) {
        const Refusal refusal = refusal_of([&] { resolved("c4.5", entry.first); });
        EXPECT_EQ(refusal.fault, Fault::InvalidArgument) << entry.first;
        EXPECT_EQ(refusal.message, entry.second);
    }
}

TEST(Options, SuggestTheNearestName) {
    const auto suggests = [](const char* algorithm, const char* json, const char* name) {
        return refusal_of([&] { resolved(algorithm, json); })
            .hint.starts_with(concat("Perhaps you meant \"", name, "\"."));
    };
    EXPECT_TRUE(suggests("c4,5", "{}", "c4.5"));
    EXPECT_TRUE(suggests("id3", R"({"maxdepth": 1})", "max_depth"));
    EXPECT_TRUE(suggests("id3", R"({"criterion": "gainratio"})", "gain_ratio"));
}

} // namespace
} // namespace dt::support
