#include "core/jobs/probability_jobs.hpp"

namespace dt {
namespace {

std::size_t checked_bin_count(std::int64_t bins) {
    constexpr std::int64_t most_bins = 10'000;
    if (bins < 1 || bins > most_bins) {
        throw Error(Fault::InvalidArgument, concat("bins is ", bins),
                    concat("Use from 1 to ", most_bins, "; 10 is usual."));
    }
    return bins;
}

} // namespace

ProbabilityJob::ProbabilityJob(std::vector<SourceColumn> source, const SharedModel& model,
                               const std::optional<std::string>& class_name)
    : JudgingJob(roles_for_judging(std::move(source), model->predictor), model) {
    if (model_.is_regression()) {
        throw Error(Fault::WrongType, "the model predicts numbers, which have no probabilities",
                    "Use evaluate.");
    }
    label_ = predictor_.label_in_question(class_name).value();
}

void ProbabilityJob::append(std::span<ColumnBatch> batch, Workers& workers) {
    for_each_row(batch, workers, [&](std::size_t row, Prediction& prediction, double weight) {
        add(prediction.probabilities()[label_],
            actual_.of(filter_.target_column(batch), row) == label_, weight, workers);
    });
}

ResultSet CutoffCurve::run(Workers& workers) {
    end_rows();
    const RocCurves::Curve& curve = curves_.curve(0, workers);

    // The weights below each cutoff are added up by themselves, so that they end at exactly 0.
    Buffer<std::pair<double, double>> below{{0, 0}};
    for (const RocCurves::Point& point : curve) {
        below.emplace_back(below.back().first + point.positives,
                           below.back().second + point.negatives);
    }
    const auto [positives, negatives] = below.back();
    ResultSet result_set;
    double tp = 0;
    double fp = 0;
    for (std::size_t i = curve.size(); i-- > 0;) {
        workers.checkpoint();
        tp += curve[i].positives;
        fp += curve[i].negatives;
        const auto [fn, tn] = below[i];
        const double precision = tp / (tp + fp);
        result_set.add_row(curve[i].probability, tp, fp, fn, tn, (tp + fp) / (tp + fp + fn + tn),
                           precision, if_defined(ratio(tp, tp + fn)),
                           if_defined(ratio(fp, fp + tn)),
                           if_defined(ratio(precision, positives / (positives + negatives))));
    }
    return result_set;
}

Calibration::Calibration(std::vector<SourceColumn> source, const SharedModel& model,
                         const std::optional<std::string>& class_name, std::int64_t bins)
    : ProbabilityJob(std::move(source), model, class_name), bins_(checked_bin_count(bins)) {}

ResultSet Calibration::run(Workers& /*workers*/) {
    end_rows();
    ResultSet result_set;
    for (std::size_t number = 1; const auto [weight, predicted, actual] : bins_.bins()) {
        if (weight > 0) {
            result_set.add_row(number, static_cast<double>(weight),
                               static_cast<double>(predicted / weight),
                               static_cast<double>(actual / weight));
        }
        ++number;
    }
    return result_set;
}

} // namespace dt
