// A job that sets a model's predictions beside a source's target, and keeps no rows.
#pragma once

#include "core/base/interrupts.hpp"
#include "core/data/row_filter.hpp"
#include "core/evaluate/actual_classes.hpp"
#include "core/evaluate/batch_inputs.hpp"
#include "core/evaluate/model_columns.hpp"
#include "core/evaluate/number_scores.hpp"
#include "core/jobs/job.hpp"
#include "core/predict/compiled_model.hpp"

namespace dt {

class JudgingJob : public ScanJob {
public:
    [[nodiscard]] std::vector<WantedColumn> wanted() const final { return roles_.wanted(); }

protected:
    // The roles are those of roles_for_judging, with any further features after the model's.
    JudgingJob(Roles roles, SharedModel model)
        : shared_(std::move(model)), roles_(std::move(roles)) {}

    // Filters the batch, and calls visit(row, prediction, weight) for each row that is left.
    template <class Visit>
    void for_each_row(std::span<ColumnBatch> batch, const Workers& workers, Visit visit,
                      bool needs_inputs = false) {
        filter_.apply(batch);
        Prediction prediction(predictor_);
        for (std::size_t row = 0; row < batch.front().rows; ++row) {
            if (row % 16 == 0 || prediction.start == 0) {
                workers.checkpoint();
                check_interrupts(); // A job with one thread runs on the host's.
            }
            needs_inputs ? inputs_.load_all(batch, row, prediction)
                         : inputs_.load(batch, row, prediction);
            visit(row, prediction, filter_.weight(batch, row));
        }
    }

    [[nodiscard]] ActualNumber actual_number(std::span<const ColumnBatch> batch,
                                             std::size_t row) const {
        return {filter_.target(batch, row), filter_.weight(batch, row),
                filter_.exposure(batch, row)};
    }

    void end_rows() {
        filter_.check_some_rows_are_used();
        filter_.counts().advise(notices_);
        actual_.advise_on_unseen(notices_);
    }

    SharedModel shared_;
    const Model& model_ = shared_->model;
    const Predictor& predictor_ = shared_->predictor;
    Roles roles_;
    RowFilter filter_{roles_};
    ActualClasses actual_{model_, roles_.target.value()};

private:
    BatchInputs inputs_{predictor_, roles_, BatchInputs::Unreadable::IsError};
};

} // namespace dt
