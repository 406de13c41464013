#include "core/jobs/report_classes.hpp"

#include <array>
#include <numeric>

#include "core/jobs/report_json.hpp"

namespace dt::report {
namespace {

constexpr double rare_rate = 0.1;

// Returns the cutoff that would decide as the model does, or two where a tie may go either way.
// Of more than two classes, none need do so.
std::vector<double> own_cutoffs(const Model& model, std::uint32_t label) {
    const Decision& decision = model.decision;
    if (decision.cutoff && decision.cutoff->label == label) {
        return {decision.cutoff->probability};
    }
    if (model.target.classes.size() != 2) {
        return {};
    }
    double below = 0;
    double above = 1;
    for (int halving = 0; halving < 60; ++halving) {
        const double middle = (below + above) / 2;
        std::array<ClassWeight, 2> shares{{{0, 1 - middle}, {1, 1 - middle}}};
        shares.at(label).weight = middle;
        (decision.choose(shares) == label ? above : below) = middle;
    }
    const double rounded = to_digits(above, 6);
    const double last_digit = std::pow(10, std::floor(std::log10(rounded)) - 5);
    const double other = to_digits(rounded + (rounded - above > 1e-9 ? -1 : 1) * last_digit, 6);
    return {rounded, std::min(1.0, other)};
}

// A rare class gets finer steps, up to ten times its rate or more.
std::vector<double> offered_cutoffs(double base_rate, std::vector<double> cutoffs) {
    for (const double parts : {100.0, 1000.0, 10'000.0}) {
        for (int part = 0; part <= 100 && base_rate <= 100 / parts; ++part) {
            cutoffs.push_back(part / parts);
        }
    }
    return cutoffs;
}

// These are the metrics of giving every row the commonest class and the classes' shares.
std::vector<Metric> baseline_metrics(const Model& model, const ClassSums& sums, double weight) {
    const std::size_t known = model.target.classes.size();
    std::vector<double> shares;
    double present = 0;
    double entropy = 0;
    double gini = 0;
    for (const ClassSums::Weights& of_class : sums.classes) {
        const double share = shares.emplace_back(of_class.actual / weight);
        present += share > 0 ? 1 : 0;
        entropy -= share > 0 ? share * std::log(share) : 0;
        gini += share * (1 - share);
    }
    std::vector<double> costs(known);
    for (std::size_t label = 0; label < known; ++label) {
        costs[label] = 1 - shares[label];
    }
    for (const Decision::Cost& cost : model.decision.costs) {
        costs[cost.predicted] += shares[cost.actual] * (cost.cost - 1);
    }
    const double precision = shares.size() == 2 ? shares[model.target.positive] : 1 / present;
    std::vector<Metric> metrics = {{"accuracy", shares[sums.commonest()]},
                                   {"kappa", present > 1 ? 0 : undefined},
                                   {"log_loss", entropy},
                                   {"auc", present > 1 ? 0.5 : undefined},
                                   {"average_precision", present > 1 ? precision : undefined},
                                   {"brier", gini / (known <= 2 ? 2 : 1)},
                                   {"balanced_accuracy", 1 / present}};
    if (!model.decision.costs.empty()) {
        metrics.push_back({"cost", std::ranges::min(costs)});
    }
    return metrics;
}

// Returns tp and fp at some of the cutoffs, from the highest down. They lie about a hundredth of
// the ROC curve's width apart, and have no probability, which could be that of a single row.
std::string curve_json(const RocCurves::Curve& curve, double positives, double negatives) {
    constexpr double least_step = 0.01;
    if (positives == 0 || negatives == 0) {
        return "[]";
    }
    const auto length_of = [&](const RocCurves::Point& point) {
        return point.positives / positives + point.negatives / negatives;
    };
    std::vector<std::string> points;
    double tp = 0;
    double fp = 0;
    double step = 0;
    for (std::size_t i = curve.size(); i-- > 0;) {
        tp += curve[i].positives;
        fp += curve[i].negatives;
        step += length_of(curve[i]);
        if (i == 0 || step >= least_step || length_of(curve[i - 1]) >= least_step) {
            points.push_back(figures_json({tp, fp}));
            step = 0;
        }
    }
    // The curve lacks the rows whose probability is 0.
    if (tp / positives + fp / negatives < 2 - 1e-9) {
        points.push_back(figures_json({positives, negatives}));
    }
    return concat("[", joined(points, ","), "]");
}

// Joins neighbours, so that each bin expects about a tenth of the class's rows.
std::vector<CalibrationBins::Bin> by_expected_rows(std::span<const CalibrationBins::Bin> narrow) {
    long double expected = 0;
    for (const CalibrationBins::Bin& bin : narrow) {
        expected += bin.predicted;
    }
    std::vector<CalibrationBins::Bin> wide(10);
    long double before = 0;
    for (const auto& [weight, predicted, actual] : narrow) {
        const long double place = expected > 0 ? 10 * (before + predicted / 2) / expected : 0;
        CalibrationBins::Bin& bin = wide[std::min<std::size_t>(9, static_cast<std::size_t>(place))];
        bin = {bin.weight + weight, bin.predicted + predicted, bin.actual + actual};
        before += predicted;
    }
    return wide;
}

// The class in question is always among them.
std::vector<std::uint32_t> commonest_labels(const ClassSums& sums, std::size_t known,
                                            std::uint32_t label, std::size_t most) {
    std::vector<std::uint32_t> labels(known);
    std::iota(labels.begin(), labels.end(), 0);
    std::ranges::stable_sort(labels, std::greater(), [&](std::uint32_t one) {
        return std::tuple(one == label, sums.classes[one].actual, sums.classes[one].predicted);
    });
    labels.resize(std::min(known, most));
    std::ranges::sort(labels);
    return labels;
}

} // namespace

ClassFigures::ClassFigures(const Model& model, std::uint32_t label)
    : model_(&model), label_(label), own_cutoffs_(own_cutoffs(model, label)), scores_(model),
      cutoffs_(offered_cutoffs(0, own_cutoffs_)) {}

void ClassFigures::add(std::uint32_t actual, Prediction::Forecast forecast, double weight,
                       const Workers& workers) {
    scores_.add(actual, forecast.label, forecast.shares, weight, workers);
    confusion_[{actual, forecast.label}] += weight;

    const auto own = std::ranges::find(forecast.shares, label_, &ClassWeight::label);
    const double probability = own == forecast.shares.end() ? 0 : own->weight;
    cutoffs_.add(probability, actual == label_, weight);
    tenths_.add(probability, actual == label_, weight);
    thousandths_.add(probability, actual == label_, weight);
}

// A last row and column hold all other classes.
std::string ClassFigures::confusion_json(std::span<const std::uint32_t> labels) const {
    std::vector cells(labels.size() + 1, std::vector<double>(labels.size() + 1));
    const auto place_of = [&](std::uint32_t label) {
        return std::ranges::find(labels, label) - labels.begin();
    };
    for (const auto& [pair, weight] : confusion_) {
        cells[place_of(pair.first)][place_of(pair.second)] += weight;
    }
    return JsonObject()
        .add("labels", json_array(labels, figure_json))
        .add("cells",
             json_array(cells, [](const auto& row) { return json_array(row, figure_json); }))
        .text();
}

// In tenths, nearly all rows would share the first bin of a rare class.
std::string ClassFigures::calibration_json(double base_rate) const {
    std::vector<CalibrationBins::Bin> bins =
        base_rate < rare_rate ? by_expected_rows(thousandths_.bins())
                              : std::vector(tenths_.bins().begin(), tenths_.bins().end());
    std::erase_if(bins, [](const CalibrationBins::Bin& bin) { return bin.weight == 0; });
    return json_array(bins, [](const CalibrationBins::Bin& bin) {
        return figures_json({bin.weight, bin.predicted / bin.weight, bin.actual / bin.weight});
    });
}

// `flagged` is the weight of the rows for which the model itself predicts the class.
void ClassFigures::write_cutoffs(JsonObject& object, double base_rate, double flagged) const {
    using Counts = CutoffCounts::Counts;
    std::vector<Counts> counts = cutoffs_.counts();
    const auto gap_at = [&](double cutoff) {
        const Counts& at = *std::ranges::find(counts, cutoff, &Counts::cutoff);
        return std::abs(at.tp + at.fp - flagged);
    };
    std::vector<double> own;
    if (!own_cutoffs_.empty()) {
        own.push_back(std::ranges::min(own_cutoffs_, {}, gap_at));
        // Sums in another order may differ by their rounding alone.
        if (gap_at(own_cutoffs_[0]) <= 1e-12 * flagged) {
            own[0] = own_cutoffs_[0];
        }
    }
    const std::vector<double> offered = offered_cutoffs(base_rate, own);
    std::erase_if(counts, [&](const Counts& at) {
        return std::ranges::find(offered, at.cutoff) == offered.end();
    });
    object.add("own_cutoff", own.empty() ? "null" : figure_json(own[0]))
        .add("cutoffs", json_array(counts, [](const Counts& at) {
                 return figures_json({at.cutoff, at.tp, at.fp, at.fn, at.tn});
             }));
}

void ClassFigures::write(JsonObject& data, const Workers& workers) {
    constexpr std::size_t most_listed = 30;
    constexpr std::size_t most_in_matrix = 12;
    const ClassSums sums = scores_.sums(workers);
    const std::vector<std::string>& names = model_->target.classes;
    double negatives = 0;
    double unseen = 0;
    for (std::uint32_t label = 0; label < sums.classes.size(); ++label) {
        negatives += label == label_ ? 0 : sums.classes[label].actual;
        unseen += label < names.size() ? 0 : sums.classes[label].actual;
    }
    const double positives = sums.classes[label_].actual;
    const double base_rate = positives / (positives + negatives);
    const auto class_json = [&](std::uint32_t label) {
        const auto [actual, predicted, both] = sums.classes[label];
        return JsonObject()
            .add("label", concat(label))
            .add("name", json_string(names[label]))
            .add("actual", figure_json(actual))
            .add("predicted", figure_json(predicted))
            .add("both", figure_json(both))
            .text();
    };

    JsonObject object;
    object.add("count", concat(names.size()))
        .add("label", concat(label_))
        .add("positive", concat(model_->target.positive))
        .add("unseen", figure_json(unseen))
        .add("listed",
             json_array(commonest_labels(sums, names.size(), label_, most_listed), class_json))
        .add("confusion",
             confusion_json(commonest_labels(sums, names.size(), label_, most_in_matrix)))
        .add("curve", curve_json(scores_.curve(label_, workers), positives, negatives))
        .add("calibration", calibration_json(base_rate));
    write_cutoffs(object, base_rate, sums.classes[label_].predicted);
    data.add("metrics", metrics_json(sums.metrics()))
        .add("baseline", metrics_json(baseline_metrics(*model_, sums, positives + negatives)))
        .add("classes", object.text());
}

} // namespace dt::report
