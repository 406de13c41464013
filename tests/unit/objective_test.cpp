// The derivatives that boosting follows, against finite differences of the textbook losses.
#include <cmath>
#include <functional>

#include <gtest/gtest.h>

#include "core/data/dataset_reader.hpp"
#include "core/jobs/training.hpp"
#include "core/objective/margins.hpp"
#include "core/objective/portable_math.hpp"
#include "support/sample.hpp"

namespace dt::support {
namespace {

// A second difference cancels about half of the digits.
using Precise = long double;
using LossOfMargin = std::function<Precise(Precise actual, Precise margin)>;

struct Differences {
    double descent; // the negative of the first derivative
    double curvature;
};

Differences differences_of(const std::function<Precise(Precise)>& loss, Precise margin) {
    constexpr Precise step = 0x1p-11L;
    const Precise below = loss(margin - step);
    const Precise above = loss(margin + step);
    return {static_cast<double>((below - above) / (2 * step)),
            static_cast<double>((below - 2 * loss(margin) + above) / (step * step))};
}

// An objective for a table of these targets, set up as boosting does it.
class ObjectiveRig {
public:
    ObjectiveRig(const std::vector<Datum>& targets, Type type, const std::string& options)
        : data_(read(targets, type, options)), objective(make_objective(data_.schema, {})),
          margins(data_, *objective, start()) {}

    void find_gradients() { objective->find_gradients(margins, 0, data_.schema.rows); }
    [[nodiscard]] double score_of(Row row) const {
        return objective->score(objective->loss(margins, row)).value;
    }

private:
    static Dataset read(const std::vector<Datum>& targets, Type type, const std::string& options) {
        Sample sample{{Type::Integer}, {}, type};
        for (const Datum& target : targets) {
            sample.records.push_back({{0}, target});
        }
        const Roles roles = training_roles(source_of(sample), choice_of(sample),
                                           Recipe{"boosting", options}.given());
        Workers alone(1);
        DatasetReader reader(roles, std::nullopt);
        as_batch(roles.wanted(), sample, sample.records,
                 [&](std::span<ColumnBatch> batch) { reader.append(batch, alone); });
        std::vector<Notice> notices;
        return reader.finish(alone, notices);
    }

    std::vector<double> start() {
        TargetSummary summary(data_.schema, false);
        for (Row row = 0; row < data_.schema.rows; ++row) {
            summary.add(data_, {&row, 1});
        }
        objective->adapt(summary);
        return objective->start(summary);
    }

    Dataset data_;

public:
    std::unique_ptr<Objective> objective;
    Margins margins;
};

// One row at one margin. The objective's figures are in the units of the textbook loss.
struct Probe {
    double actual;
    double margin;
    Differences expected;
    double gradient;
    double hessian;
};

// The objective may multiply the loss by one positive factor, which the first probe fixes for both
// derivatives. It may also count the margin in a unit of its own, which leaf_value tells.
std::vector<Probe> probes_of(const std::string& options, const LossOfMargin& loss,
                             const std::vector<double>& targets,
                             const std::vector<double>& margins) {
    ObjectiveRig rig({targets.begin(), targets.end()}, Type::Double, options);
    std::vector<Probe> probes;
    for (const double margin : margins) {
        std::ranges::fill(rig.margins.all(), margin);
        rig.find_gradients();
        for (Row row = 0; row < targets.size(); ++row) {
            const double actual = targets[row];
            probes.push_back({actual, margin,
                              differences_of([&](Precise at) { return loss(actual, at); }, margin),
                              rig.margins.gradients(0)[row],
                              rig.margins.hessians(0)[row] / rig.objective->leaf_value(1)});
            const auto lost = static_cast<double>(loss(actual, margin));
            const double score = options.empty() ? std::sqrt(lost) : lost; // The default is RMSE.
            EXPECT_NEAR(rig.score_of(row), score, 1e-8 * score) << actual << " at " << margin;
        }
    }
    const double factor = probes.front().gradient / probes.front().expected.descent;
    EXPECT_GT(factor, 0);
    for (Probe& probe : probes) {
        probe.gradient /= factor;
        probe.hessian /= factor;
    }
    return probes;
}

constexpr double float_tolerance = 1e-5;

void expect_smooth(const std::vector<Probe>& probes) {
    for (const auto& [actual, margin, expected, gradient, hessian] : probes) {
        SCOPED_TRACE(concat(actual, " at the margin ", margin));
        // Near the minimum a gradient is the difference of two terms of the curvature's size.
        EXPECT_NEAR(gradient, expected.descent,
                    float_tolerance * (std::abs(expected.descent) + expected.curvature));
        EXPECT_NEAR(hessian, expected.curvature, float_tolerance * expected.curvature);
    }
}

// The median is 10. The distances from it are 0 2 2 4 4 6 9 20 90, and their median is 4.
const std::vector<double> spread_targets{1, 4, 6, 8, 10, 12, 14, 30, 100};
constexpr double median_distance = 4;

// None of them puts a row on a kink, and 9.875 and 12.25 miss a row by under a tenth of 4.
const std::vector<double> plain_margins{-50, 2.5, 7.25, 9.875, 12.25, 33, 400};

// A line has no curvature, so the hessian is that of a parabola, which `parabola` gives for a miss.
void expect_linear(const Probe& probe, const std::function<double(double)>& parabola) {
    SCOPED_TRACE(concat(probe.actual, " at the margin ", probe.margin));
    EXPECT_NEAR(probe.gradient, probe.expected.descent,
                float_tolerance * std::abs(probe.expected.descent));
    EXPECT_NEAR(probe.expected.curvature, 0, 1e-8);
    const double curvature =
        parabola(std::max(std::abs(probe.actual - probe.margin), median_distance / 10));
    EXPECT_NEAR(probe.hessian, curvature, float_tolerance * curvature);
}

TEST(Objective, SquaredErrorMatchesFiniteDifferences) {
    const auto loss = [](Precise actual, Precise margin) {
        return (actual - margin) * (actual - margin);
    };
    expect_smooth(probes_of("", loss, spread_targets, plain_margins));
}

// The parabola r^2 / 2m + m / 2 touches |r| at m and -m, and its curvature is 1 / m.
TEST(Objective, AbsoluteErrorHasItsSlopeAndTheCurvatureOfAParabolaAbove) {
    const auto loss = [](Precise actual, Precise margin) { return std::abs(actual - margin); };
    for (const Probe& probe :
         probes_of(R"("loss": "absolute")", loss, spread_targets, plain_margins)) {
        expect_linear(probe, [](double miss) { return 1 / miss; });
    }
}

TEST(Objective, HuberLossIsSquaredUpToTheMedianDistanceAndLinearBeyond) {
    const auto loss = [](Precise actual, Precise margin) {
        const Precise miss = std::abs(actual - margin);
        const Precise inner = std::min<Precise>(miss, median_distance);
        return inner * inner / 2 + median_distance * (miss - inner);
    };
    std::vector<Probe> within;
    for (const Probe& probe :
         probes_of(R"("loss": "huber")", loss, spread_targets, plain_margins)) {
        if (std::abs(probe.actual - probe.margin) < median_distance) {
            within.push_back(probe);
        } else {
            expect_linear(probe, [](double miss) { return median_distance / miss; });
        }
    }
    // The margins from 2.5 to 33 have 3, 4, 4, 3 and 1 rows within the bend.
    EXPECT_EQ(within.size(), 15U);
    expect_smooth(within);
}

// The pinball loss is |r| / 2 plus a line, so the parabola above it has the curvature 1 / 2m. The
// objective flattens that by 4 q (1 - q), which is 1 at the median.
TEST(Objective, PinballLossHasItsSlopeAndTheCurvatureOfAFlattenedParabola) {
    for (const double level : {0.001, 0.1, 0.5, 0.75, 0.99}) {
        SCOPED_TRACE(level);
        const auto loss = [&](Precise actual, Precise margin) {
            return std::max(level * (actual - margin), (1 - level) * (margin - actual));
        };
        for (const Probe& probe : probes_of(concat(R"("loss": "quantile", "quantile": )", level),
                                            loss, spread_targets, plain_margins)) {
            expect_linear(probe, [&](double miss) { return 4 * level * (1 - level) / (2 * miss); });
        }
    }
}

// At a kink the differences say nothing, but an exact prediction must not be moved.
TEST(Objective, LeavesAnExactPredictionWhereItIs) {
    for (const char* options : {R"("loss": "absolute")", R"("loss": "huber")",
                                R"("loss": "quantile", "quantile": 0.9)"}) {
        ObjectiveRig rig({spread_targets.begin(), spread_targets.end()}, Type::Double, options);
        std::ranges::copy(spread_targets, rig.margins.all().begin());
        rig.find_gradients();
        for (Row row = 0; row < spread_targets.size(); ++row) {
            EXPECT_EQ(rig.margins.gradients(0)[row], 0) << options;
            EXPECT_TRUE(std::isnormal(rig.margins.hessians(0)[row])) << options;
        }
    }
}

// The objective works in multiples of the mean and of the dispersion, so the tables vary both.
void expect_smooth_deviance(const std::string& options, const LossOfMargin& loss, double least) {
    std::vector<double> mostly_least(400, least);
    std::ranges::copy(spread_targets, mostly_least.begin() + 1);
    for (const double unit : {1.0, 1e-6, 1e9}) {
        for (const std::size_t rows : {10, 400}) {
            SCOPED_TRACE(concat(options, ", ", rows, " rows in units of ", unit));
            std::vector<double> targets;
            for (const double target : std::span(mostly_least).first(rows)) {
                targets.push_back(target * unit);
            }
            std::vector<double> margins;
            for (const double predicted : {3.0, 0.02, 0.7, 11.0, 900.0}) {
                margins.push_back(std::log(predicted * unit));
            }
            expect_smooth(probes_of(options, loss, targets, margins));
        }
    }
}

TEST(Objective, PoissonDevianceMatchesFiniteDifferences) {
    const auto loss = [](Precise actual, Precise margin) {
        const Precise own = actual > 0 ? actual * (std::log(actual) - margin) : 0;
        return 2 * (own - actual + std::exp(margin));
    };
    expect_smooth_deviance(R"("loss": "poisson")", loss, 0);
}

TEST(Objective, GammaDevianceMatchesFiniteDifferences) {
    const auto loss = [](Precise actual, Precise margin) {
        return 2 * (margin - std::log(actual) + actual / std::exp(margin) - 1);
    };
    expect_smooth_deviance(R"("loss": "gamma")", loss, 0.25);
}

TEST(Objective, TweedieDevianceMatchesFiniteDifferences) {
    for (const double power : {1.01, 1.2, 1.5, 1.8, 1.99}) {
        const auto loss = [p = Precise{power}](Precise actual, Precise margin) {
            const Precise mean = std::exp(margin);
            return 2 * (std::pow(actual, 2 - p) / ((1 - p) * (2 - p)) -
                        actual * std::pow(mean, 1 - p) / (1 - p) + std::pow(mean, 2 - p) / (2 - p));
        };
        expect_smooth_deviance(concat(R"("loss": "tweedie", "power": )", power), loss, 0);
    }
}

TEST(Objective, LogLossOfTwoClassesMatchesFiniteDifferences) {
    ObjectiveRig rig({"a", "b"}, Type::Text, "");
    for (const double margin : {-12.0, -2.5, 0.0, 0.3, 4.0, 12.0}) {
        std::ranges::fill(rig.margins.all(), margin);
        rig.find_gradients();
        for (const Row row : {0, 1}) {
            const auto loss = [&](Precise at) { return std::log1p(std::exp(row == 1 ? -at : at)); };
            expect_smooth({{static_cast<double>(row), margin, differences_of(loss, margin),
                            rig.margins.gradients(0)[row], rig.margins.hessians(0)[row]}});
            EXPECT_NEAR(rig.score_of(row), loss(margin), 1e-10);
        }
    }
}

// Each hessian is the second derivative by its own margin, times Friedman's K / (K - 1).
TEST(Objective, LogLossOfThreeClassesMatchesFiniteDifferences) {
    ObjectiveRig rig({"a", "b", "c"}, Type::Text, "");
    using Three = std::array<Precise, 3>;
    for (const Three& margins : {Three{0, 0, 0}, Three{1.5, -2, 0.25}, Three{-40, -38, -41}}) {
        for (std::size_t label = 0; label < 3; ++label) {
            std::ranges::fill(rig.margins.of(label), static_cast<double>(margins[label]));
        }
        rig.find_gradients();
        for (Row row = 0; row < 3; ++row) {
            for (std::size_t label = 0; label < 3; ++label) {
                const auto loss = [&](Precise at) {
                    Three own = margins;
                    own[label] = at;
                    return -std::log(std::exp(own[row]) /
                                     (std::exp(own[0]) + std::exp(own[1]) + std::exp(own[2])));
                };
                const auto margin = static_cast<double>(margins[label]);
                expect_smooth(
                    {{static_cast<double>(row), margin, differences_of(loss, margin),
                      rig.margins.gradients(label)[row], rig.margins.hessians(label)[row] / 1.5}});
                EXPECT_NEAR(rig.score_of(row), loss(margin), 1e-10);
            }
        }
    }
}

TEST(PortableMath, ExpIsWithinAFewBitsOfTheCLibrary) {
    double worst = 0;
    for (int i = -79'999; i < 80'000; ++i) {
        const float power = static_cast<float>(i) / 1000;
        const double error = std::abs(portable_exp(power) / std::exp(double{power}) - 1);
        ASSERT_FALSE(std::isnan(error)) << power;
        worst = std::max(worst, error);
    }
    EXPECT_LT(worst, 4 * std::numeric_limits<float>::epsilon());
    EXPECT_EQ(portable_exp(0), 1);
}

TEST(PortableMath, LogIsThatOfTheCLibraryToThirteenDigits) {
    for (int i = -3000; i <= 3000; ++i) {
        for (const double number : {std::pow(10.0, i / 10.0), 1 + i * 1e-9}) {
            ASSERT_NEAR(portable_log(number), std::log(number),
                        5.01e-13 * std::abs(std::log(number)));
        }
    }
    // These are 0.693147180559945... and -2.302585092994045...
    EXPECT_EQ(portable_log(2), 0.6931471805599);
    EXPECT_EQ(portable_log(0.1), -2.302585092994);
}

} // namespace
} // namespace dt::support
