// curve and calibration, which judge a model's probability of one class.
#pragma once

#include "core/evaluate/calibration_bins.hpp"
#include "core/evaluate/metric.hpp"
#include "core/evaluate/roc_curves.hpp"
#include "core/jobs/judging_job.hpp"

namespace dt {

class ProbabilityJob : public JudgingJob {
public:
    void append(std::span<ColumnBatch> batch, Workers& workers) final;

protected:
    ProbabilityJob(std::vector<SourceColumn> source, const SharedModel& model,
                   const std::optional<std::string>& class_name);

private:
    virtual void add(double probability, bool is_actual, double weight, const Workers& workers) = 0;

    std::uint32_t label_ = 0;
};

// Its result is cutoff, tp, fp, fn, tn, flagged, precision, recall, false_positive_rate, lift.
class CutoffCurve final : public ProbabilityJob {
public:
    CutoffCurve(std::vector<SourceColumn> source, const SharedModel& model,
                const std::optional<std::string>& class_name)
        : ProbabilityJob(std::move(source), model, class_name) {}
    ResultSet run(Workers& workers) override;

private:
    static constexpr std::size_t most_cutoffs = 100'000;

    void add(double probability, bool is_actual, double weight, const Workers& workers) override {
        curves_.add(0, probability, is_actual, weight, workers);
    }

    RocCurves curves_{1, most_cutoffs};
};

// Its result is bin, weight, predicted, actual.
class Calibration final : public ProbabilityJob {
public:
    Calibration(std::vector<SourceColumn> source, const SharedModel& model,
                const std::optional<std::string>& class_name, std::int64_t bins);
    ResultSet run(Workers& workers) override;

private:
    void add(double probability, bool is_actual, double weight,
             const Workers& /*workers*/) override {
        bins_.add(probability, is_actual, weight);
    }

    CalibrationBins bins_;
};

} // namespace dt
