// One call of compare.
#pragma once

#include "core/evaluate/paired.hpp"
#include "core/jobs/judging_job.hpp"

namespace dt {

// Its result is metric, value, other_value, difference, standard_error.
class Comparison final : public JudgingJob {
public:
    Comparison(const std::vector<SourceColumn>& source, const SharedModel& model,
               SharedModel other);

    void append(std::span<ColumnBatch> batch, Workers& workers) override;
    ResultSet run(Workers& workers) override;

private:
    [[nodiscard]] bool shares_loss() const;
    void add_classes(std::array<Prediction*, 2> predictions, std::array<std::uint32_t, 2> actual,
                     double weight);

    SharedModel other_;
    BatchInputs other_inputs_; // Its columns come after the first model's.
    ActualClasses other_actual_{other_->model, roles_.target.value()};

    PairedMeans accuracy_;
    PairedMeans log_loss_;
    PairedMeans brier_;
    std::optional<PairedAucs> auc_; // if the models have the same two classes
    PairedMeans squared_;
    PairedMeans absolute_;
    PairedMeans lost_;
};

} // namespace dt
