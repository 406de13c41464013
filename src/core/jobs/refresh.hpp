// refresh, which keeps a model's splits and counts a source's rows into them.
#pragma once

#include "core/evaluate/recount.hpp"
#include "core/evaluate/summarizer.hpp"
#include "core/jobs/judging_job.hpp"
#include "core/predict/row_ends.hpp"

namespace dt {

// Its result is the new model. The given one must be whole.
class Refresh final : public JudgingJob {
public:
    Refresh(std::vector<SourceColumn> source, const SharedModel& model, std::string_view options);

    void append(std::span<ColumnBatch> batch, Workers& workers) override;
    ResultSet run(Workers& workers) override;

private:
    // A regression has the number, and any other model the label.
    struct Actual {
        std::uint32_t label = 0;
        double number = 0;
    };

    Actual actual_in(std::span<ColumnBatch> batch, std::size_t row);
    void count(Outcome& counts, Actual actual, double weight) const;
    void count_in_rules(const Prediction& prediction, Actual actual, double weight);

    NodeValues values_;
    std::vector<RowEnds> trees_;
    std::vector<std::vector<Outcome>> counts_; // for each node of each tree, or for each rule
    double weight_ = 0;
    std::optional<Summarizer> summarizer_; // if the model has no summaries
};

} // namespace dt
