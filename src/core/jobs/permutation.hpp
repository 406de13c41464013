// One call of importance with a source: how much worse the model does with a column shuffled.
#pragma once

#include "core/evaluate/goal.hpp"
#include "core/evaluate/model_columns.hpp"
#include "core/evaluate/saved_rows.hpp"
#include "core/jobs/job.hpp"
#include "core/predict/compiled_model.hpp"

namespace dt {

// Its result is that of list_importance: how much worse the metric gets.
class PermutationImportance final : public ScanJob {
public:
    // It shuffles less often, but at least once, to keep within `most_predictions`.
    PermutationImportance(std::vector<SourceColumn> source, SharedModel model,
                          const std::optional<std::string>& metric = {},
                          std::size_t most_predictions = SIZE_MAX);

    [[nodiscard]] std::vector<WantedColumn> wanted() const override {
        return rows_.roles().wanted();
    }
    void append(std::span<ColumnBatch> batch, Workers& /*workers*/) override {
        rows_.append(batch);
    }
    ResultSet run(Workers& workers) override;

private:
    using Columns = std::span<const std::vector<std::size_t>>;
    template <class Visit>
    void for_each_shuffle(std::span<const Row> order, std::size_t first, Columns columns,
                          const Workers& workers, Visit visit) const;

    [[nodiscard]] double loss(Prediction& prediction, Row row) const;
    std::vector<double> by_losses(std::span<const Row> order, const Phase& permuting,
                                  Workers& workers);
    std::vector<double> by_metric(std::span<const Row> order, const Phase& permuting,
                                  Workers& workers) const;
    [[nodiscard]] double metric_lost(std::span<const Row> order, Columns column,
                                     const Workers& workers) const;
    void advise_on_accuracy(double accuracy);

    SharedModel shared_;
    const Model& model_ = shared_->model;
    const Predictor& predictor_ = shared_->predictor;
    SavedRows rows_;
    // The parts of one column are shuffled together.
    std::vector<std::vector<std::size_t>> inputs_by_column_;
    std::optional<Goal> goal_;
    // For each class of the source. Those that training never met come after the model's.
    std::vector<std::uint32_t> label_of_class_;
    std::size_t most_predictions_;
    std::size_t shuffles_ = 0;
};

} // namespace dt
