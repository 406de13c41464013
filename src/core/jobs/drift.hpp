// drift, which tells how far a source's rows have moved from those that a model was trained on.
#pragma once

#include "core/data/row_filter.hpp"
#include "core/evaluate/batch_inputs.hpp"
#include "core/evaluate/stability.hpp"
#include "core/jobs/job.hpp"
#include "core/predict/compiled_model.hpp"
#include "core/predict/row_ends.hpp"

namespace dt {

// Its result is feature, psi, nulls_then, nulls_now, unseen_then, unseen_now.
class Drift final : public ScanJob {
public:
    Drift(std::vector<SourceColumn> source, SharedModel model);

    [[nodiscard]] std::vector<WantedColumn> wanted() const override { return roles_.wanted(); }
    void append(std::span<ColumnBatch> batch, Workers& workers) override;
    ResultSet run(Workers& workers) override;

private:
    struct Column {
        const FeatureSummary* summary;
        std::size_t place; // in a batch
        FeatureDrift drift;
    };

    void add_predictions(std::span<const ColumnBatch> batch, std::span<const double> weights,
                         const Workers& workers);
    [[nodiscard]] double index_of_predictions(double rows);
    void advise(double rows);

    SharedModel shared_;
    const Model& model_ = shared_->model;
    Summaries summaries_ = read_summaries(model_);
    Roles roles_;
    RowFilter filter_{roles_};
    BatchInputs inputs_{shared_->predictor, roles_, BatchInputs::Unreadable::IsUnknown};
    std::vector<Column> columns_;
    long double weight_ = 0;
    long double squared_weights_ = 0;

    std::optional<RowEnds> ends_; // for a tree that does not simply send each row to a leaf
    std::vector<double> at_nodes_;
    std::vector<std::vector<double>> at_knots_; // for each summary of the predictions
};

} // namespace dt
