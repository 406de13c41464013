// Leaf masks against trees that are built around their rows, so that each row's leaf is known.
#include <numeric>
#include <set>

#include "core/base/processor.hpp"
#include "core/predict/leaf_masks.hpp"
#include "support/property.hpp"

namespace dt::support {
namespace {

// A boosted model whose leaves all have different numbers, and are each reached by some row.
class PlantedModel {
public:
    static constexpr std::size_t row_count = 400;

    PlantedModel(Random& random, const std::vector<std::size_t>& leaves_of_trees)
        : random_(random) {
        model.target = {"y", Type::Double, Task::Regression, {}};
        model.aggregation = Aggregation::Sum;
        model.base = {0};
        for (std::size_t i = 0; i < levels.size(); ++i) {
            const bool is_ordered = i < 2;
            Feature feature{
                concat("x", i), is_ordered ? Type::Integer : Type::Text, is_ordered, {}};
            for (Key category = 0; !is_ordered && category < levels[i]; ++category) {
                feature.categories.push_back(concat(1000 + category));
            }
            model.features.push_back(std::move(feature));
        }
        draw_rows();
        std::vector<std::size_t> all(row_count);
        std::iota(all.begin(), all.end(), 0);
        for (const std::size_t leaves : leaves_of_trees) {
            model.trees.emplace_back();
            expected.emplace_back(row_count);
            plant(all, leaves);
        }
    }

    [[nodiscard]] std::vector<Input> inputs(std::size_t row, const PackedTrees& trees) const {
        std::vector<Input> inputs;
        for (const std::uint32_t feature : trees.tested_features()) {
            const Key key = rows_[row][feature];
            inputs.push_back(key == unknown ? Input{} : Input{{key}, true});
        }
        return inputs;
    }

    Model model;
    std::vector<std::vector<double>> expected; // for each tree, then each row

private:
    // The last feature has so many categories that a test lists them, and has no bits.
    static constexpr std::array<Key, 4> levels{30, 4, 6, 700};
    static constexpr Key unknown = -1;
    using Keys = std::array<Key, levels.size()>;

    struct Question {
        std::uint32_t feature;
        Branch first;
        bool unknown_is_first;

        [[nodiscard]] bool takes_first(const Keys& row) const {
            const Key key = row[feature];
            return key == unknown ? unknown_is_first
                   : first.kind == Branch::Kind::UpTo
                       ? key <= first.bound.key
                       : std::ranges::count(first.categories, key) > 0;
        }
    };

    // The key after the last level is a new category, or lies above every threshold.
    void draw_rows() {
        std::set<Keys> distinct;
        while (distinct.size() < row_count) {
            Keys row;
            for (std::size_t i = 0; i < row.size(); ++i) {
                row[i] = random_.one_in(8)    ? unknown
                         : random_.one_in(10) ? levels[i]
                                              : static_cast<Key>(random_.below(levels[i]));
            }
            distinct.insert(row);
        }
        rows_.assign(distinct.begin(), distinct.end());
    }

    Question draw_question(const std::vector<std::size_t>& rows) {
        const auto feature = static_cast<std::uint32_t>(random_.below(levels.size()));
        const auto some_key = [&] {
            return std::clamp<Key>(rows_[random_.pick(rows)][feature], 0, levels[feature] - 1);
        };
        if (model.features[feature].ordered) {
            return {feature, {Branch::Kind::UpTo, {some_key()}, {}}, random_.one_in(2)};
        }
        const std::set<Key> listed{some_key(), some_key(), some_key()};
        return {
            feature, {Branch::Kind::Among, {}, {listed.begin(), listed.end()}}, random_.one_in(2)};
    }

    NodeId plant(const std::vector<std::size_t>& rows, std::size_t leaves) {
        std::vector<Node>& nodes = model.trees.back().nodes;
        const auto id = static_cast<NodeId>(nodes.size());
        nodes.emplace_back().weight = static_cast<double>(rows.size());
        if (leaves == 1) {
            nodes[id].value = ++last_number_;
            for (const std::size_t row : rows) {
                expected.back()[row] = last_number_;
            }
            return id;
        }
        Question question{};
        std::array<std::vector<std::size_t>, 2> sides;
        while (sides[0].empty() || sides[1].empty()) {
            question = draw_question(rows);
            sides = {};
            for (const std::size_t row : rows) {
                sides[question.takes_first(rows_[row]) ? 0 : 1].push_back(row);
            }
        }
        // Neither side may get more leaves than it has rows.
        const std::size_t first_leaves = random_.between(
            leaves - std::min(leaves - 1, sides[1].size()), std::min(leaves - 1, sides[0].size()));
        const NodeId first = plant(sides[0], first_leaves);
        const NodeId second = plant(sides[1], leaves - first_leaves);
        nodes[first].branch = question.first;
        nodes[id].feature = question.feature;
        nodes[id].children = {first, second};
        nodes[id].unknown_child = question.unknown_is_first ? first : second;
        return id;
    }

    Random& random_;
    std::vector<Keys> rows_;
    double last_number_ = 0;
};

void expect_planted_leaves(const PlantedModel& planted) {
    const Predictor predictor(planted.model);
    const PackedTrees& trees = predictor.packed_trees();
    ASSERT_TRUE(LeafMasks::suits(trees));
    const LeafMasks masks(trees);
    Prediction prediction(predictor);
    std::vector<std::uint32_t> bins(2 * trees.tested_features().size());
    std::vector<LeafMasks::Word> found;
    for (std::size_t row = 0; row < PlantedModel::row_count; ++row) {
        prediction.inputs = planted.inputs(row, trees);
        trees.rank(prediction.inputs, bins.data());
        std::vector<const PackedTrees::Step*> walked;
        for (const PackedTrees::Packed& tree : trees.trees()) {
            walked.push_back(tree.steps.data());
        }
        trees.walk(bins.data(), walked);
        allows_wide_vectors = row % 2 == 0;
        masks.find(bins.data(), found);
        allows_wide_vectors = true;

        double sum = 0;
        for (std::size_t tree = 0; tree < walked.size(); ++tree) {
            ASSERT_EQ(masks.number(tree, found[tree]), planted.expected[tree][row])
                << "tree " << tree << ", row " << row;
            ASSERT_EQ(&masks.leaf(tree, found[tree]), walked[tree]);
            sum += planted.expected[tree][row];
        }
        // The predictor walks about half of the rows, and then makes masks of its own.
        ASSERT_EQ(prediction.value(), sum) << "row " << row;
    }
}

TEST(LeafMasks, FindEveryLeafOnBothSidesOfEachWordBoundary) {
    Random random(1);
    for (std::size_t full = 32; full <= 256; full += 32) {
        for (std::size_t leaves = full - 1; leaves <= std::min<std::size_t>(full + 1, 256);
             ++leaves) {
            SCOPED_TRACE(leaves);
            expect_planted_leaves(PlantedModel(random, {leaves}));
        }
    }
}

// Sixteen trees share a line of the cache, and lines are taken four at a time.
TEST(LeafMasks, FindTheLeavesOfTreesOfMixedSizes) {
    Random random(2);
    for (const std::size_t count : {2, 15, 16, 17, 33, 70}) {
        for (const std::size_t most : {32, 33, 96, 150, 256}) {
            SCOPED_TRACE(concat(count, " trees of up to ", most, " leaves"));
            std::vector<std::size_t> leaves{most, 1};
            while (leaves.size() < count) {
                leaves.push_back(random.between(1, random.one_in(2) ? most : 4));
            }
            random.shuffle(leaves);
            expect_planted_leaves(PlantedModel(random, leaves));
        }
    }
}

// A line holds 64 trees of up to 8 leaves, or 32 of up to 16.
TEST(LeafMasks, FindTheLeavesOfTreesThatShareWords) {
    Random random(5);
    for (const std::size_t count : {1, 16, 17, 32, 33, 64, 65, 300}) {
        for (const std::size_t most : {2, 8, 9, 16, 17}) {
            SCOPED_TRACE(concat(count, " trees of up to ", most, " leaves"));
            std::vector<std::size_t> leaves{most};
            while (leaves.size() < count) {
                leaves.push_back(random.one_in(2) ? most : random.between(1, most));
            }
            random.shuffle(leaves);
            expect_planted_leaves(PlantedModel(random, leaves));
        }
    }
}

TEST(LeafMasks, TakeOneLineForEachValueWhere64TreesHave8Leaves) {
    Random random(6);
    const PlantedModel planted(random, std::vector<std::size_t>(64, 8));
    const Predictor predictor(planted.model);
    const std::vector<std::size_t> counts = predictor.packed_trees().value_counts();
    const std::size_t values = std::accumulate(counts.begin(), counts.end(), std::size_t{0});
    EXPECT_EQ(LeafMasks::bytes_for(predictor.packed_trees()),
              values * 64 + (sizeof(void*) + sizeof(double)) * 64 * 8);
}

TEST(LeafMasks, NeedNoInputWhereEveryTreeIsOneLeaf) {
    Random random(3);
    expect_planted_leaves(PlantedModel(random, {1, 1, 1}));
}

TEST(LeafMasks, DoNotSuitATreeOf257Leaves) {
    Random random(4);
    const PlantedModel planted(random, {3, 257});
    EXPECT_FALSE(LeafMasks::suits(Predictor(planted.model).packed_trees()));
}

} // namespace
} // namespace dt::support
