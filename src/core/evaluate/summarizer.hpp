// Makes the summaries that drift needs from a source's rows, for a model that has none.
#pragma once

#include "core/data/roles.hpp"
#include "core/data/row_filter.hpp"
#include "core/evaluate/column_tally.hpp"
#include "core/predict/predictor.hpp"

namespace dt {

// The model must outlive it.
class Summarizer {
public:
    // Adds the source's columns for the features that no split tests.
    static void add_untested_features(const Model& model, Roles& roles);

    Summarizer(const Model& model, const Roles& roles);

    // The prediction must have all its inputs.
    void add_prediction(Prediction& prediction, double weight, const Workers& workers);
    // The filter must have been applied to the batch.
    void add_columns(std::span<const ColumnBatch> batch, const RowFilter& filter,
                     const Workers& workers);

    // `fresh` is the model with these rows' counts, by which its rules now predict.
    [[nodiscard]] Summaries summaries(const Model& fresh, const Workers& workers) const;

private:
    struct Column {
        std::uint32_t feature;
        std::size_t place; // in a batch
        Type type;
        std::optional<ColumnTally> tally;
    };

    [[nodiscard]] PredictionSummary prediction_summary(const Model& fresh,
                                                       const Workers& workers) const;

    const Model* model_;
    std::vector<Column> columns_;
    KeyWeights predictions_;       // of an ensemble
    std::vector<double> at_rules_; // the weight that each rule decides
    std::uint64_t rows_ = 0;
    double weight_ = 0;
    double heaviest_ = 0;
};

} // namespace dt
