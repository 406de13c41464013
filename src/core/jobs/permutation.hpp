// One call of importance with a source: how much worse the model does with a column shuffled.
#pragma once

#include "core/evaluate/model_columns.hpp"
#include "core/evaluate/saved_rows.hpp"
#include "core/jobs/job.hpp"
#include "core/predict/compiled_model.hpp"

namespace dt {

// Its result is that of list_importance: the loss of accuracy, or the rise of the RMSE.
class PermutationImportance final : public ScanJob {
public:
    PermutationImportance(std::vector<SourceColumn> source, SharedModel model);

    [[nodiscard]] std::vector<WantedColumn> wanted() const override {
        return rows_.roles().wanted();
    }
    void append(std::span<ColumnBatch> batch, Workers& /*workers*/) override {
        rows_.append(batch);
    }
    ResultSet run(Workers& workers) override;

private:
    // Weighted sums over some of the rows.
    struct Losses {
        double weight = 0;
        double unshuffled = 0;
        Buffer<double> shuffled; // indexed by input, then by shuffle
    };

    [[nodiscard]] double loss(Prediction& prediction, Row row) const;
    void add_losses(std::span<const Row> order, std::size_t first, std::size_t count,
                    Losses& losses, const Workers& workers) const;

    SharedModel shared_;
    const Model& model_ = shared_->model;
    const Predictor& predictor_ = shared_->predictor;
    SavedRows rows_;
    // The parts of one column are shuffled together.
    std::vector<std::vector<std::size_t>> inputs_by_column_;
    std::vector<std::optional<std::uint32_t>> label_of_class_; // of the source
    std::size_t shuffles_ = 0;
};

} // namespace dt
