#include "core/jobs/report_numbers.hpp"

#include <algorithm>
#include <functional>

#include "core/base/interrupts.hpp"
#include "core/jobs/report_json.hpp"

namespace dt::report {
namespace {

using Case = NumberFigures::Case;

double weight_of(std::span<const Case> cases) {
    double weight = 0;
    for (const Case& one : cases) {
        weight += one.weight;
    }
    return weight;
}

// Returns the weighted quantiles of a figure of the cases, which it sorts by that figure.
template <class Figure>
std::vector<double> quantiles_of(std::span<Case> cases, Figure figure,
                                 std::initializer_list<double> ascending_shares) {
    check_interrupts();
    std::ranges::sort(cases, {}, figure);
    const double all = weight_of(cases);
    std::vector<double> quantiles;
    std::size_t at = 0;
    double before = 0;
    for (const double share : ascending_shares) {
        for (; at + 1 < cases.size() && before + cases[at].weight < share * all; ++at) {
            before += cases[at].weight;
        }
        quantiles.push_back(std::invoke(figure, cases[at]));
    }
    return quantiles;
}

// Bins of a round width. Those at the ends also take what lies beyond them.
struct RoundBins {
    RoundBins(double low, double high, double most) {
        const double least_span = std::max(1e-9 * std::max(std::abs(low), std::abs(high)), 1e-100);
        const double rough =
            (high - low > least_span ? high - low : std::max(1.0, std::abs(low))) / most;
        const double unit = std::pow(10, std::floor(std::log10(rough)));
        for (const double multiple : {10.0, 5.0, 2.5, 2.0, 1.0}) {
            width = multiple * unit >= rough ? multiple * unit : width;
        }
        start = std::floor(low / width) * width;
        count = place_before(high, most + 1) + 1;
    }

    [[nodiscard]] std::size_t place_before(double value, double last) const {
        const double place = std::floor((value - start) / width);
        return place > 0 ? static_cast<std::size_t>(std::min(place, last)) : 0;
    }
    [[nodiscard]] std::size_t place_of(double value) const {
        return place_before(value, static_cast<double>(count - 1));
    }
    [[nodiscard]] std::string json(std::string_view shares) const {
        return JsonObject()
            .add("start", figure_json(start))
            .add("width", figure_json(width))
            .add("shares", shares)
            .text();
    }

    double start = 0;
    double width = 1;
    std::size_t count = 1;
};

// A few wild values must not squeeze all the others into one bin.
constexpr double wild_share = 0.005;

std::string shares_json(std::span<const double> shares) {
    return json_array(shares, [](double share) { return figure_json(to_digits(share, 6)); });
}

// There is a list for each bin of the prediction, with a share for each bin of the actual value.
std::string grid_json(std::span<Case> cases) {
    const auto actual = quantiles_of(cases, &Case::actual, {wild_share, 1 - wild_share});
    const auto predicted = quantiles_of(cases, &Case::predicted, {wild_share, 1 - wild_share});
    const RoundBins bins(std::min(actual[0], predicted[0]), std::max(actual[1], predicted[1]), 36);
    std::vector cells(bins.count, std::vector<double>(bins.count));
    const double all = weight_of(cases);
    for (const Case& one : cases) {
        cells[bins.place_of(one.predicted)][bins.place_of(one.actual)] += one.weight / all;
    }
    return bins.json(json_array(cells, shares_json));
}

std::string residuals_json(std::span<Case> cases) {
    const auto ends = quantiles_of(cases, &Case::residual, {wild_share, 1 - wild_share});
    const RoundBins bins(std::min(0.0, ends[0]), std::max(0.0, ends[1]), 50);
    std::vector<double> shares(bins.count);
    const double all = weight_of(cases);
    for (const Case& one : cases) {
        shares[bins.place_of(one.residual())] += one.weight / all;
    }
    return bins.json(shares_json(shares));
}

std::string band_json(std::span<Case> cases) {
    Moments predicted;
    Moments actual;
    for (const Case& one : cases) {
        predicted.add(one.predicted, one.weight);
        actual.add(one.actual, one.weight);
    }
    const auto spread = quantiles_of(cases, &Case::residual, {0.1, 0.9});
    return figures_json(
        {predicted.mean, actual.mean, to_digits(spread[0], 3), to_digits(spread[1], 3)});
}

// A band is about a tenth of the rows, by their prediction. Equal predictions stay together.
std::string bands_json(std::span<Case> cases) {
    std::ranges::sort(cases, {}, &Case::predicted);
    const std::size_t least = std::max(fewest_rows, cases.size() / 10);
    std::vector<std::string> bands;
    while (cases.size() >= least) {
        const auto rest =
            std::ranges::upper_bound(cases, cases[least - 1].predicted, {}, &Case::predicted);
        const bool is_last = static_cast<std::size_t>(cases.end() - rest) < least;
        const std::size_t size = is_last ? cases.size() : rest - cases.begin();
        bands.push_back(band_json(cases.first(size)));
        cases = cases.subspan(size);
    }
    return concat("[", joined(bands, ","), "]");
}

} // namespace

void NumberFigures::add(const Model& model, ActualNumber actual, Prediction& prediction) {
    const Case one{actual.number, prediction.value(), actual.weight, actual.exposure};
    scores_.add(model, actual, prediction);
    actual_.add(one.actual, one.weight);
    residuals_.add(one.residual(), one.weight);
    if (const std::optional<std::size_t> place = reservoir_.admit()) {
        sample_.resize(reservoir_.size());
        sample_[*place] = one;
    }
}

void NumberFigures::write(const NumberLoss& loss, JsonObject& data) {
    Moments miss_of_mean;
    for (const Case& one : sample_) {
        miss_of_mean.add(std::abs(one.actual - actual_.average()), one.weight);
    }
    std::vector<Metric> baseline = {
        {"rmse", static_cast<double>(std::sqrt(actual_.squares / actual_.weight))},
        {"mae", miss_of_mean.average()},
        {"r2", actual_.squares > 0 ? 0 : undefined}};
    if (loss.kind > NumberLoss::Kind::Absolute) {
        // The best constant depends on the loss.
        const double share = loss.kind == NumberLoss::Kind::Quantile ? loss.parameter : 0.5;
        const double constant = loss.is_deviance()
                                    ? actual_.average()
                                    : quantiles_of(sample_, &Case::actual, {share}).front();
        NumberScores of_constant;
        for (const Case& one : sample_) {
            of_constant.add(loss, {one.actual, one.weight, one.exposure}, constant);
        }
        baseline.push_back(of_constant.metrics().back());
    }
    const auto miss = [](const Case& one) { return std::abs(one.residual()); };
    const auto misses = quantiles_of(sample_, miss, {0.5, 0.9});

    JsonObject object;
    object.add("mean", figure_json(actual_.mean))
        .add("mean_residual", figure_json(residuals_.mean))
        .add("misses", figures_json({to_digits(misses[0], 3), to_digits(misses[1], 3)}))
        .add("rows", concat(sample_.size()))
        .add("grid", grid_json(sample_))
        .add("residuals", residuals_json(sample_))
        .add("bands", bands_json(sample_));
    data.add("metrics", metrics_json(scores_.metrics()))
        .add("baseline", metrics_json(baseline))
        .add("numbers", object.text());
}

} // namespace dt::report
