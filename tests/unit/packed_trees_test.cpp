// The bins that an ensemble gives to an ordered input, worked out by hand.
#include <array>

#include <gtest/gtest.h>

#include "core/predict/packed_trees.hpp"

namespace dt {
namespace {

constexpr Point::Beyond up_to_half = Point::Beyond::UpToHalf;
constexpr Point::Beyond over_half = Point::Beyond::OverHalf;

// Packs one stump for each threshold, and returns how many of them lie below the value.
std::uint32_t thresholds_below(const std::vector<Point>& thresholds, Point value) {
    Model model;
    model.target = {"y", Type::Double, Task::Regression, {}};
    model.features.push_back({"x", Type::Integer, true, {}});
    PackedTrees::Builder builder(model);
    for (const Point threshold : thresholds) {
        Tree stump;
        stump.nodes.resize(3);
        stump.nodes[0].feature = 0;
        stump.nodes[0].children = {1, 2};
        stump.nodes[1].branch = {Branch::Kind::UpTo, threshold, {}};
        stump.nodes[1].weight = stump.nodes[2].weight = 1;
        builder.add(stump);
    }
    const PackedTrees trees = std::move(builder).finish();
    const Input input{value, true};
    std::array<std::uint32_t, 2> bins{};
    trees.rank({&input, 1}, bins.data());
    return bins[0] - 1;
}

TEST(PackedTrees, RankAValueOnAndBesideEachThreshold) {
    std::vector<Point> tens;
    for (Key count = 1; count <= 17; ++count) {
        tens.push_back({10 * count});
        for (Key nth = 1; nth <= count; ++nth) {
            SCOPED_TRACE(testing::Message() << nth << " of " << count);
            EXPECT_EQ(thresholds_below(tens, {10 * nth - 1}), nth - 1);
            EXPECT_EQ(thresholds_below(tens, {10 * nth}), nth - 1);
            EXPECT_EQ(thresholds_below(tens, {10 * nth + 1}), nth);
        }
    }
}

TEST(PackedTrees, RankAFractionAmongWholeThresholdsAndHalves) {
    const std::vector<Point> thresholds{{70, up_to_half}, {71}, {70}};
    EXPECT_EQ(thresholds_below(thresholds, {69, over_half}), 0);
    EXPECT_EQ(thresholds_below(thresholds, {70}), 0);
    EXPECT_EQ(thresholds_below(thresholds, {70, up_to_half}), 1);
    EXPECT_EQ(thresholds_below(thresholds, {70, over_half}), 2);
    EXPECT_EQ(thresholds_below(thresholds, {71}), 2);
    EXPECT_EQ(thresholds_below(thresholds, {71, up_to_half}), 3);
}

TEST(PackedTrees, NeverCountThePaddingAfterTheThresholds) {
    EXPECT_EQ(thresholds_below({{lowest_key}, {0}}, {lowest_key}), 0);
    EXPECT_EQ(thresholds_below({{lowest_key}, {0}}, {highest_key}), 2);
    EXPECT_EQ(thresholds_below({{0}, {highest_key}}, {highest_key}), 1);
    EXPECT_EQ(thresholds_below({{0}, {highest_key}}, {highest_key, over_half}), 2);
}

} // namespace
} // namespace dt
