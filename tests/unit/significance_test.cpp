// The tests and corrections behind CHAID. Logarithms of p are from R's pchisq and pf.
#include <array>

#include <gtest/gtest.h>

#include "core/grow/chaid_groups.hpp"
#include "core/histogram/significance.hpp"

namespace dt {
namespace {

// Where p underflows, a first term stands for a continued fraction.
double tolerance_for(double log_p) {
    return log_p > -660 ? 1e-9 * std::abs(log_p) : 1e-3;
}

TEST(ChiSquare, HasTheLogarithmOfPAlsoWherePUnderflows) {
    const std::vector<std::array<double, 3>> cases = {
        {5.0505, 1, -3.70424355416746},   {14.4, 2, -7.2},
        {30, 45, -0.0427965216943376},    {1000, 3, -496.77091520884},
        {1320, 1, -663.819241006723},     {1400, 1, -703.848618125122},
        {5000, 18, -2448.00903097214},    {1e6, 1, -500007.133547632},
        {12000, 5000, -1316.49611306082}, {1e8, 200, -49998604.1083806},
    };
    for (const auto& [statistic, freedom, log_p] : cases) {
        EXPECT_NEAR((ChiSquare{statistic, freedom}.log_p()), log_p, tolerance_for(log_p));
    }
    EXPECT_EQ((ChiSquare{0, 3}.log_p()), 0);
}

// Of groups of `rows` numbers each, half of them 1 above their mean and half 1 below.
double f_log_p(double rows, const std::vector<double>& means) {
    const FixedPoint unit(1e9, 40);
    NumberScale scale;
    scale.sums = scale.squares = unit;
    Histogram entries;
    for (Code group = 0; group < means.size(); ++group) {
        const double mean = means[group];
        entries.push_back({group, weight_statistic, unit.amount(rows)});
        entries.push_back({group, sum_statistic, unit.amount(rows * mean)});
        entries.push_back({group, squares_statistic, unit.amount(rows * (mean * mean + 1))});
    }
    normalize(entries);
    const Sums sums = sums_of(entries);
    const Amount weight = amount_in(sums, weight_statistic);
    return f_test_log_p({entries, {}, sums, sums, weight, weight}, unit, scale);
}

TEST(FTest, HasTheLogarithmOfPAlsoWherePUnderflows) {
    struct Case {
        double rows;
        std::vector<double> means;
        double log_p;
    };
    const std::vector<Case> cases = {
        {4, {0, 1}, -1.32211951843005},
        {10, {0, 1, 3}, -12.6666401210046},
        {100, {5, 5.25}, -2.52400262057299},
        {500, {0, 3}, -591.644343229051},
        {2000, {0, 3}, -2360.32021501861},
        {1e6, {0, 0.0625}, -980.099404216896},
        {1e6,
         {0, 0.0625, 0.125, 0, 0, 0, 0, 0, 0, 0},
         -7972.39912814794}, // by the series; R loses digits
        {1e6, {0, 1, 2, 4}, -2318464.31562315},
        {10, {2, 2, 2}, 0},
    };
    for (const auto& [rows, means, log_p] : cases) {
        EXPECT_NEAR(f_log_p(rows, means), log_p, tolerance_for(log_p));
    }
}

std::vector<double> multipliers(Scale scale, bool exhaustive) {
    std::vector<double> rounded;
    for (const auto& [categories, groups] : {std::pair{2, 2}, {4, 2}, {5, 3}, {10, 3}, {6, 6}}) {
        const double multiplier = std::exp(log_bonferroni(scale, categories, groups, exhaustive));
        rounded.push_back(std::round(multiplier * 1e6) / 1e6);
    }
    return rounded;
}

TEST(Bonferroni, CountsTheWaysToGroupCategories) {
    EXPECT_EQ(multipliers(Scale::Ordered, false), (std::vector<double>{1, 3, 6, 36, 1}));
    EXPECT_EQ(multipliers(Scale::Nominal, false), (std::vector<double>{1, 7, 25, 9330, 1}));
    EXPECT_EQ(multipliers(Scale::Floating, false), (std::vector<double>{1, 5, 12, 92, 1}));
    // Stirling's S(300, 100) has 440 digits.
    EXPECT_NEAR(log_bonferroni(Scale::Nominal, 300, 100, false), 1012.3266492835821, 1e-9);
}

// c (c - 1) / 2, and for nominal categories c (c^2 - 1) / 2.
TEST(Bonferroni, IgnoresTheGroupsInAnExhaustiveSearch) {
    EXPECT_EQ(multipliers(Scale::Ordered, true), (std::vector<double>{1, 6, 10, 45, 15}));
    EXPECT_EQ(multipliers(Scale::Floating, true), (std::vector<double>{1, 6, 10, 45, 15}));
    EXPECT_EQ(multipliers(Scale::Nominal, true), (std::vector<double>{3, 30, 60, 495, 105}));
}

} // namespace
} // namespace dt
