// The part of a report that judges predicted classes and their probabilities.
#pragma once

#include <map>

#include "core/base/json.hpp"
#include "core/evaluate/calibration_bins.hpp"
#include "core/evaluate/class_scores.hpp"
#include "core/evaluate/cutoff_counts.hpp"
#include "core/predict/predictor.hpp"

namespace dt::report {

class ClassFigures {
public:
    // The curves and the cutoffs are about the class `label`. The model must outlive this.
    ClassFigures(const Model& model, std::uint32_t label);

    void add(std::uint32_t actual, Prediction::Forecast forecast, double weight,
             const Workers& workers);

    // Adds the members "metrics", "baseline" and "classes".
    void write(JsonObject& data, const Workers& workers);

private:
    [[nodiscard]] std::string confusion_json(std::span<const std::uint32_t> labels) const;
    [[nodiscard]] std::string calibration_json(double base_rate) const;
    void write_cutoffs(JsonObject& object, double base_rate, double flagged) const;

    const Model* model_;
    std::uint32_t label_;
    std::vector<double> own_cutoffs_; // One of these stands for the model's own decisions.
    ClassScores scores_;
    CutoffCounts cutoffs_;
    CalibrationBins tenths_{10};
    CalibrationBins thousandths_{1000};

    // The weight of each pair of actual and predicted class that has any.
    using Pair = std::pair<std::uint32_t, std::uint32_t>;
    std::map<Pair, double, std::less<>, memory::Metered<std::pair<const Pair, double>>> confusion_;
};

} // namespace dt::report
