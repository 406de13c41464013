// What must hold of a tree, whatever the table.
#include <algorithm>
#include <array>
#include <map>

#include "core/base/text.hpp"
#include "core/model/model_json.hpp"
#include "support/naive.hpp"
#include "support/property.hpp"

namespace dt::support {
namespace {

bool is_less(Type type, const Datum& a, const Datum& b) {
    return is_textual(type)    ? a.text < b.text
           : is_floating(type) ? a.number() < b.number()
                               : a.bits < b.bits;
}

// Sends the training rows down a stored tree by their values, and checks each node against them.
class Recount {
public:
    Recount(const Sample& sample, const Recipe& recipe)
        : sample_(sample), model_(read_model(train(sample, recipe))),
          impurity_(model_.options.find("gini") == std::string::npos ? naive::entropy
                                                                     : naive::gini) {}

    // With `checks_choice`, no other test that ID3 could make may gain more.
    void check(bool checks_choice) {
        checks_choice_ = checks_choice;
        double total = 0;
        for (const Record& record : sample_.records) {
            total += record.weight;
        }
        const double scale = std::max(1.0, static_cast<double>(sample_.records.size()) / total);
        const std::vector<std::string>& classes = model_.target.classes;
        Parts parts;
        for (const Record& record : sample_.records) {
            const auto found = std::find(classes.begin(), classes.end(), record.target.text);
            parts.push_back({&record, static_cast<std::size_t>(found - classes.begin()),
                             record.weight * scale});
        }
        check_node(nodes().front(), parts);
    }

private:
    struct Part {
        const Record* record;
        std::size_t label;
        double weight;
    };
    using Parts = std::vector<Part>;
    static constexpr double tolerance = 1e-6;

    [[nodiscard]] const std::vector<Node>& nodes() const { return model_.trees.front().nodes; }

    [[nodiscard]] naive::Counts counts_of(const Parts& parts) const {
        naive::Counts counts(model_.target.classes.size());
        for (const Part& part : parts) {
            counts.at(part.label) += part.weight;
        }
        return counts;
    }

    static bool admits(const Feature& feature, const Branch& branch, const Datum& value) {
        if (branch.kind == Branch::Kind::Among) {
            const std::string text = value_text(value.as(feature.type));
            return std::any_of(branch.categories.begin(), branch.categories.end(),
                               [&](std::uint32_t c) { return feature.categories[c] == text; });
        }
        if (branch.kind == Branch::Kind::Rest) {
            return false;
        }
        const Key bound = branch.bound.key;
        return is_textual(feature.type)    ? value.text <= feature.categories.at(bound)
               : is_floating(feature.type) ? value.number() <= number_of(bound)
                                           : value.bits <= bound;
    }

    [[nodiscard]] std::size_t branch_of(const Node& node, const Datum& value) const {
        std::size_t rest = node.children.size();
        for (std::size_t i = 0; i < node.children.size(); ++i) {
            const Branch& branch = nodes()[node.children[i]].branch;
            if (admits(model_.features[node.feature], branch, value)) {
                return i;
            }
            rest = branch.kind == Branch::Kind::Rest ? i : rest;
        }
        return rest;
    }

    void check_node(const Node& node, const Parts& parts) const {
        naive::Counts differences = counts_of(parts);
        for (const auto& [label, weight] : node.classes) {
            differences[label] -= weight;
        }
        double worst = 0;
        for (const double difference : differences) {
            worst = std::max(worst, std::abs(difference));
        }
        RC_ASSERT(worst < tolerance);
        if (node.is_leaf()) {
            return;
        }

        // The last holds the parts that no branch takes.
        std::vector<Parts> branches(node.children.size() + 1);
        std::map<Datum, std::size_t> routes;
        Parts unknown;
        for (const Part& part : parts) {
            const Datum& value = part.record->values[node.feature];
            if (value.is_null) {
                unknown.push_back(part);
                continue;
            }
            const auto [route, is_new] = routes.try_emplace(value);
            route->second = is_new ? branch_of(node, value) : route->second;
            branches[route->second].push_back(part);
        }
        RC_ASSERT(naive::total(counts_of(branches.back())) < tolerance);
        branches.pop_back();

        std::vector<naive::Counts> table;
        table.reserve(branches.size());
        for (const Parts& branch : branches) {
            table.push_back(counts_of(branch));
        }
        const double gain = naive::gain(impurity_, table, naive::total(counts_of(unknown)));
        RC_ASSERT(std::abs(node.gain - gain) < tolerance);
        for (std::size_t column = 0; checks_choice_ && column < sample_.types.size(); ++column) {
            RC_ASSERT(best_gain(parts, column) < gain + tolerance);
        }

        const double known = naive::total(naive::class_sums(table));
        for (std::size_t i = 0; i < branches.size(); ++i) {
            const double share = naive::total(table[i]) / known;
            for (const Part& part : unknown) {
                branches[i].push_back({part.record, part.label, part.weight * share});
            }
            check_node(nodes()[node.children[i]], branches[i]);
        }
    }

    // For a column without NULLs.
    [[nodiscard]] double best_gain(const Parts& parts, std::size_t column) const {
        const Type type = sample_.types[column];
        std::map<Datum, Parts> by_value;
        for (const Part& part : parts) {
            by_value[part.record->values[column]].push_back(part);
        }
        std::vector<naive::Counts> per_value;
        double best = 0;
        for (const auto& [value, alike] : by_value) {
            per_value.push_back(counts_of(alike));
            std::vector<naive::Counts> sides(2, naive::Counts(model_.target.classes.size()));
            for (const Part& part : parts) {
                sides[is_less(type, value, part.record->values[column]) ? 1 : 0][part.label] +=
                    part.weight;
            }
            best = std::max(best, naive::gain(impurity_, sides, 0));
        }
        return is_ordered(type) ? best : naive::gain(impurity_, per_value, 0);
    }

    const Sample& sample_;
    Model model_;
    double (*impurity_)(const naive::Counts&);
    bool checks_choice_ = false;
};

RC_GTEST_PROP(Training, IgnoresTheOrderAndBatchingOfRows, ()) {
    Random random = drawn_random();
    Sample sample = random_sample(random, mixed_shape(random));
    const Recipe recipe = logged(random_recipe(random));
    const std::string model = train(sample, recipe);
    random.shuffle(sample.records);
    RC_ASSERT(train(sample, recipe, 1, random.between(1, sample.records.size())) == model);
}

RC_GTEST_PROP(Training, IgnoresTheNumberOfThreads, ()) {
    Random random = drawn_random();
    const Sample sample = random_sample(random, random.one_in(4) ? big_shape : Shape{});
    const Recipe recipe = logged(random_recipe(random));
    RC_ASSERT(train(sample, recipe, random.between(2, 7)) == train(sample, recipe));
}

RC_GTEST_PROP(Training, IgnoresRowsWithoutTargetOrWeight, ()) {
    Random random = drawn_random();
    Sample sample = random_sample(random);
    sample.weighted = true;
    const Recipe recipe = logged(random_recipe(random));
    const std::string model = train(sample, recipe);
    for (std::size_t i = 0; i < 20; ++i) {
        Record idle = random.pick(sample.records);
        idle.values[0] = nth_value(sample.types[0], sample.types[0] == Type::Boolean ? 1 : 2000);
        idle.target = i % 2 == 0 ? Datum() : Datum("never counted");
        idle.weight = i % 2 == 0 ? 1 : 0;
        sample.records.push_back(idle);
    }
    random.shuffle(sample.records);
    RC_ASSERT(train(sample, recipe, 1, random.between(1, 30)) == model);
}

// Without NULLs, whose shares are rounded row by row, and without bins, which count rows.
RC_GTEST_PROP(Training, TakesAWholeWeightForThatManyCopies, ()) {
    Random random = drawn_random();
    Sample weighted = random_sample(random, {.nulls = false, .weights = false});
    Sample copied = weighted;
    weighted.weighted = true;
    for (Record& record : weighted.records) {
        const std::size_t more = random.below(4);
        copied.records.insert(copied.records.end(), more, record);
        record.weight += static_cast<double>(more);
    }
    const Recipe recipe = logged(random.pick(recipes()));
    RC_ASSERT(trees_of(train(weighted, recipe)) == trees_of(train(copied, recipe)));
}

RC_GTEST_PROP(Training, FindsTheSameTreeWithABinForEveryValue, ()) {
    Random random = drawn_random();
    Shape shape = mixed_shape(random);
    shape.most_values = random.pick(std::array{2, 10, 40, 255});
    const Sample sample = random_sample(random, shape);
    const Recipe recipe = logged(random.pick(recipes()));
    const Recipe binned = recipe.with(concat(R"("max_bins": )", shape.most_values));
    RC_ASSERT(trees_of(train(sample, binned)) == trees_of(train(sample, recipe)));
}

RC_GTEST_PROP(Training, StoresTheCountsAndGainsOfTheRowsAtEachNode, ()) {
    Random random = drawn_random();
    const Sample sample = random_sample(random, random.one_in(4) ? big_shape : Shape{});
    Recount(sample, logged(random_recipe(random))).check(false);
}

// At small nodes, such tables are counted by sorting.
RC_GTEST_PROP(Training, CountsRightlyWithManyValuesAndClasses, ()) {
    Random random = drawn_random();
    const Sample sample =
        random_sample(random, {.fewest_rows = 300, .most_rows = 600, .most_classes = 300});
    Recount(sample, logged(random.pick(recipes()))).check(false);
}

// More columns than are counted in one pass, or lie in one block.
RC_GTEST_PROP(Training, CountsRightlyInManyColumns, ()) {
    Random random = drawn_random();
    const Sample sample = random_sample(random, {.most_columns = 140, .most_values = 5});
    Recount(sample, logged(random_recipe(random))).check(false);
}

RC_GTEST_PROP(Id3, TakesTheLargestGain, ()) {
    Random random = drawn_random();
    const Sample sample = random_sample(
        random, {.most_rows = 300, .most_values = 12, .nulls = false, .weights = false});
    Recount(sample, {"id3", random.one_in(2) ? R"("criterion": "gini")" : ""}).check(true);
}

RC_GTEST_PROP(Id3, FitsAnyTableWithoutContradictions, ()) {
    Random random = drawn_random();
    Shape shape = mixed_shape(random);
    shape.nulls = shape.weights = false;
    Sample sample = random_sample(random, shape);
    std::map<std::vector<Datum>, Datum> targets;
    for (Record& record : sample.records) {
        record.target = targets.try_emplace(record.values, record.target).first->second;
    }
    const Recipe recipe = logged(
        {"id3", concat(R"("criterion": ")", random.pick(std::array{"gain", "gain_ratio", "gini"}),
                       R"(", "threshold": ")",
                       random.pick(std::array{"lower", "midpoint", "observed"}), "\"")});
    Classifier classifier(train(sample, recipe));
    std::size_t wrong = 0;
    for (const Record& record : sample.records) {
        wrong += classifier.label(sample.types, record.values) == record.target.text ? 0 : 1;
    }
    RC_ASSERT(wrong == 0U);
}

RC_GTEST_PROP(Model, SurvivesWritingAndReading, ()) {
    Random random = drawn_random();
    const Sample sample = random_sample(random, mixed_shape(random));
    const std::string json = train(sample, logged(random_recipe(random)));
    RC_ASSERT(write_model(read_model(json)) == json);
}

RC_GTEST_PROP(Prediction, GivesProbabilitiesThatSumToOneAndFavourTheLabel, ()) {
    Random random = drawn_random();
    const Sample sample = random_sample(random);
    Classifier classifier(train(sample, logged(random_recipe(random))));
    for (std::size_t row = 0; row < 30; ++row) {
        std::vector<Datum> values;
        for (std::size_t i = 0; i < sample.types.size(); ++i) {
            const Type type = sample.types[i];
            const Datum novel = nth_value(type, type == Type::Boolean ? 0 : random.below(2000));
            values.push_back(random.one_in(4)   ? Datum()
                             : random.one_in(4) ? novel
                                                : random.pick(sample.records).values[i]);
        }
        Prediction& prediction = classifier.given(sample.types, values);
        const std::uint32_t label = prediction.label();
        const std::span<const double> given = prediction.probabilities();
        const naive::Counts shares(given.begin(), given.end());
        RC_ASSERT(std::abs(naive::total(shares) - 1) < 1e-12);
        RC_ASSERT(std::ranges::min(shares) >= 0.0);
        RC_ASSERT(shares[label] > std::ranges::max(shares) - 1e-8);
    }
}

// Past 100,000 rows the reader turns to bins midway, and parts of rows are limited.
TEST(Training, IgnoresOrderAndThreadsOnALargeTable) {
    Random random(1);
    Sample sample{{Type::Double, Type::Text}, {}};
    sample.records.resize(110'000);
    for (Record& record : sample.records) {
        const double x = random.fraction();
        const std::size_t kind = random.below(100);
        record = {{x, kind < 3 ? Datum() : nth_value(Type::Text, kind)},
                  (x + random.fraction() / 4 > 0.6) == (kind % 3 == 0) ? "a" : "b"};
    }
    const Recipe recipe{"c4.5", ""};
    const std::string model = train(sample, recipe);
    EXPECT_NE(model.find(R"("max_bins":255)"), std::string::npos);
    EXPECT_GT(read_model(model).trees.front().leaves(), 100U);
    std::reverse(sample.records.begin(), sample.records.end());
    EXPECT_TRUE(train(sample, recipe, 3, 7001) == model);
}

} // namespace
} // namespace dt::support
