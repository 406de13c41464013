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

// Sends the training rows through a stored model by their values, and checks each node or rule
// against them.
class Recount {
public:
    Recount(const Sample& sample, const Recipe& recipe)
        : sample_(sample), model_(read_model(train(sample, recipe))),
          impurity_(has_option(R"("criterion":"gain)") ? naive::entropy : naive::gini) {}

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
        if (model_.is_regression()) {
            const naive::Moments all = moments_of(parts);
            variance_ = all.squared_error / all.weight;
            rounding_ = 1e-14 * std::abs(all.mean);
        }
        model_.rules.empty() ? check_node(nodes().front(), parts) : check_rules(parts);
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

    [[nodiscard]] bool has_option(std::string_view json) const {
        return model_.options.find(json) != std::string::npos;
    }

    static naive::Moments moments_of(const Parts& parts) {
        naive::Moments moments;
        for (const Part& part : parts) {
            moments.add(part.record->target.number(), part.weight);
        }
        return moments;
    }

    static double weight_of(const Parts& parts) {
        double weight = 0;
        for (const Part& part : parts) {
            weight += part.weight;
        }
        return weight;
    }

    // Each class counts by the average loss of an error on it, but at least a thousandth.
    [[nodiscard]] naive::Counts steered_counts_of(const Parts& parts) const {
        naive::Counts counts = counts_of(parts);
        const Decision& decision = model_.decision;
        for (std::size_t label = 0; label < decision.class_weights.size(); ++label) {
            const auto others = static_cast<double>(counts.size() - 1);
            double costs = others;
            for (const Decision::Cost& cost : decision.costs) {
                costs += cost.actual == label ? cost.cost - 1 : 0;
            }
            counts[label] *= decision.class_weights[label] * std::max(costs / others, 1e-3);
        }
        return counts;
    }

    [[nodiscard]] double gain_of(const std::vector<Parts>& branches, const Parts& unknown) const {
        if (!model_.is_regression()) {
            std::vector<naive::Counts> table;
            table.reserve(branches.size());
            for (const Parts& branch : branches) {
                table.push_back(steered_counts_of(branch));
            }
            return naive::gain(impurity_, table, naive::total(steered_counts_of(unknown)));
        }
        Parts known;
        double left = 0;
        for (const Parts& branch : branches) {
            known.insert(known.end(), branch.begin(), branch.end());
            left += moments_of(branch).squared_error;
        }
        return (moments_of(known).squared_error - left) / (weight_of(known) + weight_of(unknown));
    }

    [[nodiscard]] Datum value_of(const Record& record, std::uint32_t feature) const {
        const Datum& whole = record.values[whole_columns(model_.features)[feature]];
        const std::optional<CalendarPart>& part = model_.features[feature].part;
        if (!part || whole.is_null) {
            return whole;
        }
        const std::optional<Key> key = part->of(whole.bits);
        return key ? Datum(*key) : Datum();
    }

    static bool is_among(const Feature& feature, const std::vector<std::uint32_t>& categories,
                         const Datum& value) {
        const std::string text = value_text(value.as(feature.type));
        return std::any_of(categories.begin(), categories.end(),
                           [&](std::uint32_t c) { return feature.categories[c] == text; });
    }

    static bool is_up_to(const Feature& feature, Point bound, const Datum& value) {
        return is_textual(feature.type)    ? value.text <= feature.categories.at(bound.key)
               : is_floating(feature.type) ? value.number() <= number_of(bound.key)
                                           : value.bits <= bound.key;
    }

    // The number of branches if none takes the value.
    static std::size_t branch_of(const Feature& feature, std::span<const Branch> branches,
                                 const Datum& value) {
        std::size_t rest = branches.size();
        for (std::size_t i = 0; i < branches.size(); ++i) {
            const Branch& branch = branches[i];
            if (branch.kind == Branch::Kind::Rest) {
                rest = i;
            } else if (branch.kind == Branch::Kind::Among
                           ? is_among(feature, branch.categories, value)
                           : is_up_to(feature, branch.bound, value)) {
                return i;
            }
        }
        return rest;
    }

    [[nodiscard]] std::size_t branch_of_unknown(const Node& node, const Record& record) const {
        for (const auto& [feature, branches] : node.surrogates) {
            const Datum value = value_of(record, feature);
            const std::size_t branch =
                value.is_null ? 2 : branch_of(model_.features[feature], branches, value);
            if (branch < 2) {
                return branch;
            }
        }
        const NodeId child = node.unknown_child != no_node
                                 ? node.unknown_child
                                 : model_.trees.front().heaviest_child(node);
        return std::ranges::find(node.children, child) - node.children.begin();
    }

    void check_outcome(const Outcome& outcome, const Parts& parts) const {
        RC_ASSERT(std::abs(outcome.weight - weight_of(parts)) < tolerance);
        if (model_.is_regression()) {
            const auto [weight, mean, squared_error] = moments_of(parts);
            const double shift = outcome.value - mean;
            const double slack = tolerance * variance_ + rounding_ * rounding_;
            const bool may_be_smoothed = model_.algorithm == "auto";
            RC_ASSERT(may_be_smoothed || shift * shift <= 1e-3 * slack + rounding_ * rounding_);
            RC_ASSERT(std::abs(outcome.squared_error - squared_error - weight * shift * shift) <=
                      slack * std::max(weight, 1.0));
            return;
        }
        naive::Counts differences = counts_of(parts);
        for (const auto& [label, weight] : outcome.classes) {
            differences[label] -= weight;
        }
        double worst = 0;
        for (const double difference : differences) {
            worst = std::max(worst, std::abs(difference));
        }
        RC_ASSERT(worst < tolerance);
    }

    [[nodiscard]] bool meets(const Record& record, const Condition& condition) const {
        const Feature& feature = model_.features[condition.feature];
        const Datum value = value_of(record, condition.feature);
        return !value.is_null &&
               (!condition.above || !is_up_to(feature, *condition.above, value)) &&
               (!condition.up_to || is_up_to(feature, *condition.up_to, value)) &&
               (condition.categories.empty() || is_among(feature, condition.categories, value));
    }

    void check_rules(const Parts& parts) const {
        std::vector<Parts> covered(model_.rules.size() - 1);
        Parts uncovered;
        for (const Part& part : parts) {
            bool is_covered = false;
            for (std::size_t i = 0; i < covered.size(); ++i) {
                if (std::ranges::all_of(model_.rules[i].conditions, [&](const Condition& c) {
                        return meets(*part.record, c);
                    })) {
                    covered[i].push_back(part);
                    is_covered = true;
                }
            }
            if (!is_covered) {
                uncovered.push_back(part);
            }
        }
        for (std::size_t i = 0; i < covered.size(); ++i) {
            check_outcome(model_.rules[i], covered[i]);
        }
        check_outcome(model_.rules.back(), uncovered.empty() ? parts : uncovered);
    }

    void check_node(const Node& node, const Parts& parts) const {
        check_outcome(node, parts);
        if (node.is_leaf()) {
            return;
        }
        std::vector<Branch> tests;
        tests.reserve(node.children.size());
        for (const NodeId child : node.children) {
            tests.push_back(nodes()[child].branch);
        }
        const bool drops = has_option(R"("missing":"drop")");
        const bool scores_unknown = !model_.blends && !drops &&
                                    !has_option(R"("missing":"surrogate")") &&
                                    node.unknown_child != no_node;

        // The last holds the parts that no branch takes.
        std::vector<Parts> branches(tests.size() + 1);
        std::map<Datum, std::size_t> routes;
        Parts unknown;
        for (const Part& part : parts) {
            const Datum value = value_of(*part.record, node.feature);
            if (value.is_null) {
                (scores_unknown ? branches[branch_of_unknown(node, *part.record)] : unknown)
                    .push_back(part);
                continue;
            }
            const auto [route, is_new] = routes.try_emplace(value);
            if (is_new) {
                route->second = branch_of(model_.features[node.feature], tests, value);
            }
            branches[route->second].push_back(part);
        }
        RC_ASSERT(weight_of(branches.back()) < tolerance);
        branches.pop_back();

        const double gain = gain_of(branches, unknown);
        RC_ASSERT(std::abs(node.gain - gain) < tolerance * variance_);
        for (std::size_t column = 0; checks_choice_ && column < sample_.types.size(); ++column) {
            RC_ASSERT(best_gain(parts, column) < gain + tolerance);
        }

        if (model_.blends) {
            const double known = weight_of(parts) - weight_of(unknown);
            for (Parts& branch : branches) {
                const double share = weight_of(branch) / known;
                for (const Part& part : unknown) {
                    branch.push_back({part.record, part.label, part.weight * share});
                }
            }
        } else if (!drops) {
            for (const Part& part : unknown) {
                branches[branch_of_unknown(node, *part.record)].push_back(part);
            }
        }
        for (std::size_t i = 0; i < branches.size(); ++i) {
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
    double variance_ = 1; // of a numeric target, which sets the scale of its tolerances
    double rounding_ = 0; // of its means
};

RC_GTEST_PROP(Training, IgnoresTheOrderAndBatchingOfRows, ()) {
    Random random = drawn_random();
    Sample sample = random_sample(random, mixed_shape(random));
    const Recipe recipe = logged(random_recipe(random, sample));
    const std::string model = train(sample, recipe);
    random.shuffle(sample.records);
    RC_ASSERT(train(sample, recipe, 1, random.between(1, sample.records.size())) == model);
}

RC_GTEST_PROP(Training, IgnoresTheNumberOfThreads, ()) {
    Random random = drawn_random();
    const Sample sample = random_sample(random, random.one_in(4) ? big_shape : Shape{});
    const Recipe recipe = logged(random_recipe(random, sample));
    RC_ASSERT(train(sample, recipe, random.between(2, 7)) == train(sample, recipe));
}

RC_GTEST_PROP(Training, IgnoresRowsWithoutTargetOrWeight, ()) {
    Random random = drawn_random();
    Sample sample = random_sample(random);
    sample.weighted = true;
    const Recipe recipe = logged(random_recipe(random, sample));
    const std::string model = train(sample, recipe);
    for (std::size_t i = 0; i < 20; ++i) {
        Record idle = random.pick(sample.records);
        idle.values[0] = nth_value(sample.types[0], sample.types[0] == Type::Boolean ? 1 : 2000);
        idle.target = i % 2 == 0               ? Datum()
                      : sample.is_regression() ? Datum(1e20)
                                               : Datum("never counted");
        idle.weight = i % 2 == 0 ? 1 : 0;
        sample.records.push_back(idle);
    }
    random.shuffle(sample.records);
    RC_ASSERT(train(sample, recipe, 1, random.between(1, 30)) == model);
}

// A weight times a number is rounded once, but its copies one by one, so the last digits may
// differ.
void check_same_but_for_rounding(Model model, const Model& other) {
    std::vector<Node>& nodes = model.trees.front().nodes;
    const std::vector<Node>& others = other.trees.front().nodes;
    RC_ASSERT(nodes.size() == others.size());
    const Node root = nodes.front();
    const double variance = root.squared_error / root.weight;
    const auto align = [](double& number, double wanted, double scale) {
        RC_ASSERT(std::abs(number - wanted) <= 1e-12 * scale);
        number = wanted;
    };
    for (std::size_t id = 0; id < nodes.size(); ++id) {
        align(nodes[id].value, others[id].value, std::abs(root.value) + std::sqrt(variance));
        align(nodes[id].gain, others[id].gain, variance);
        align(nodes[id].squared_error, others[id].squared_error, root.squared_error);
    }
    RC_ASSERT(trees_of(write_model(model)) == trees_of(write_model(other)));
}

// Without NULLs, whose shares are rounded row by row.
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
    const Recipe recipe = logged(random_recipe(random, weighted));
    const std::string model = train(weighted, recipe);
    if (weighted.is_regression()) {
        check_same_but_for_rounding(read_model(model), read_model(train(copied, recipe)));
    } else {
        RC_ASSERT(trees_of(model) == trees_of(train(copied, recipe)));
    }
}

RC_GTEST_PROP(Training, FindsTheSameTreeWithABinForEveryValue, ()) {
    Random random = drawn_random();
    Shape shape = mixed_shape(random);
    shape.most_values = random.pick(std::array{2, 10, 40, 255});
    const Sample sample = random_sample(random, shape);
    const Recipe recipe = logged(recipe_without_bins(random, sample));
    const Recipe binned = recipe.with(concat(R"("max_bins": )", shape.most_values));
    const Recipe exact = recipe.with(R"("max_bins": 0)");
    RC_ASSERT(trees_of(train(sample, binned)) == trees_of(train(sample, exact)));
}

// Under max_leaves the grower skips nothing.
RC_GTEST_PROP(Training, SkipsOnlySplitsThatPruningWouldRemove, ()) {
    Random random = drawn_random();
    Shape shape = mixed_shape(random);
    shape.numbers = false;
    const Sample sample = random_sample(random, shape);
    const Recipe recipe =
        logged({random.pick(std::array{"c4.5", "id3", "cart"}),
                concat(R"("prune": "error", "subtree_raising": false, "prune_confidence": )",
                       random.pick(std::array{0.01, 0.25, 0.4, 0.9}), R"(, "missing": ")",
                       random.pick(std::array{"fractional", "learned"}), "\"")});
    RC_ASSERT(trees_of(train(sample, recipe)) ==
              trees_of(train(sample, recipe.with(R"("max_leaves": 1000000)"))));
}

RC_GTEST_PROP(Training, StoresTheCountsAndGainsOfTheRowsAtEachNode, ()) {
    Random random = drawn_random();
    const Sample sample = random_sample(random, random.one_in(4) ? big_shape : Shape{});
    Recount(sample, logged(random_recipe(random, sample))).check(false);
}

// At small nodes, such tables are counted by sorting.
RC_GTEST_PROP(Training, CountsRightlyWithManyValuesAndClasses, ()) {
    Random random = drawn_random();
    const Sample sample = random_sample(
        random, {.fewest_rows = 300, .most_rows = 600, .most_classes = 300, .numbers = false});
    Recount(sample, logged(recipe_without_bins(random, sample))).check(false);
}

// More columns than are counted in one pass, or lie in one block.
RC_GTEST_PROP(Training, CountsRightlyInManyColumns, ()) {
    Random random = drawn_random();
    const Sample sample = random_sample(random, {.most_columns = 140, .most_values = 5});
    Recount(sample, logged(random_recipe(random, sample))).check(false);
}

RC_GTEST_PROP(Id3, TakesTheLargestGain, ()) {
    Random random = drawn_random();
    const Sample sample = random_sample(
        random,
        {.most_rows = 300, .most_values = 12, .nulls = false, .weights = false, .numbers = false});
    Recount(sample, {"id3", random.one_in(2) ? R"("criterion": "gini")" : ""}).check(true);
}

RC_GTEST_PROP(Id3, FitsAnyTableWithoutContradictions, ()) {
    Random random = drawn_random();
    Shape shape = mixed_shape(random);
    shape.nulls = shape.weights = shape.numbers = false;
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
    const std::string json = train(sample, logged(random_recipe(random, sample)));
    RC_ASSERT(write_model(read_model(json)) == json);
}

// The column of 5,000 kinds is noise, and gains about 0.036 bits by luck. The other gains 0.007,
// which is under their average.
TEST(C45, ChargesBranchesForLuckOnALargeTable) {
    Random random(1);
    Sample sample{{Type::Text, Type::Boolean}, {}};
    sample.records.resize(100'001);
    for (Record& record : sample.records) {
        const bool flag = random.one_in(2);
        record = {{nth_value(Type::Text, random.below(5000)), flag ? 1 : 0},
                  random.below(100) < (flag ? 55U : 45U) ? "a" : "b"};
    }
    const auto root_feature = [&](const std::string& options) {
        return read_model(train(sample, Recipe{"c4.5", options}.with(R"("max_depth": 1)")))
            .trees.front()
            .nodes.front()
            .feature;
    };
    EXPECT_EQ(root_feature(""), 1U);
    EXPECT_EQ(root_feature(R"("prune": "none")"), 0U);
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
    EXPECT_GT(read_model(model).leaves(), 100U);
    std::reverse(sample.records.begin(), sample.records.end());
    EXPECT_TRUE(train(sample, recipe, 3, 7001) == model);
}

} // namespace
} // namespace dt::support
