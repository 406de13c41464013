// A training in memory, from the source's columns to the model's JSON.
#pragma once

#include "core/engine/engine.hpp"
#include "core/jobs/dataset_job.hpp"

namespace dt {

// Assigns the columns' roles and the task, and refuses options that do not suit it.
Roles training_roles(std::vector<SourceColumn> source, ColumnChoice choice,
                     const GivenOptions& options);

struct Trained {
    Model model;
    std::optional<Score> score;

    // Returns one row: the model's JSON, algorithm, row_count, rows_skipped, leaves, depth, metric
    // and score. The JSON may be large, so the engine should be freed first.
    [[nodiscard]] ResultSet summary(RowCounts rows, Workers& workers) const;
};

Trained train(Engine& engine, const GivenOptions& given, bool wants_score, Workers& workers,
              std::vector<Notice>& notices);

class Training final : public DatasetJob {
public:
    Training(Roles roles, GivenOptions options, bool wants_score);
    Training(std::vector<SourceColumn> source, ColumnChoice choice, const GivenOptions& options,
             bool wants_score)
        : Training(training_roles(std::move(source), std::move(choice), options), options,
                   wants_score) {}

private:
    ResultSet conclude(const Dataset& data, Workers& workers) override;
    [[nodiscard]] const GivenOptions* options() const override { return &options_; }

    GivenOptions options_;
    bool wants_score_;
};

} // namespace dt
