// One call of fit or train, from the source's columns to the model's JSON.
#pragma once

#include "core/learn/dataset_study.hpp"
#include "core/learn/options/options.hpp"

namespace dt {

// Also refuses options that do not suit the task.
Roles training_roles(std::vector<SourceColumn> source, ColumnChoice choice,
                     const GivenOptions& options);

// Its result is one row: model, algorithm, row_count, rows_skipped, leaves, depth, metric, score.
class Training final : public DatasetStudy {
public:
    Training(std::vector<SourceColumn> source, ColumnChoice choice, GivenOptions options,
             bool wants_score);

private:
    Sheet conclude(const Dataset& data, Workers& workers, std::vector<Notice>& notices) override;

    GivenOptions options_;
    bool wants_score_;
};

} // namespace dt
