// A training in memory, from the source's columns to the model's JSON.
#pragma once

#include "core/learn/dataset_study.hpp"
#include "core/learn/options/options.hpp"
#include "core/model/model.hpp"

namespace dt {

// Also refuses options that do not suit the task.
Roles training_roles(std::vector<SourceColumn> source, ColumnChoice choice,
                     const GivenOptions& options);

// One row: model, algorithm, row_count, rows_skipped, leaves, depth, metric, score.
Sheet training_result(const Model& model, const std::optional<Score>& score,
                      std::uint64_t rows_used, std::uint64_t rows_skipped, const Workers& workers);

class Training final : public DatasetStudy {
public:
    Training(Roles roles, GivenOptions options, bool wants_score);
    Training(std::vector<SourceColumn> source, ColumnChoice choice, const GivenOptions& options,
             bool wants_score)
        : Training(training_roles(std::move(source), std::move(choice), options), options,
                   wants_score) {}

private:
    Sheet conclude(const Dataset& data, Workers& workers, std::vector<Notice>& notices) override;

    GivenOptions options_;
    bool wants_score_;
};

} // namespace dt
