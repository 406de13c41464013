// One call of fit or train, from the source's columns to the model's JSON.
#pragma once

#include "core/learn/options/options.hpp"
#include "core/learn/study.hpp"

namespace dt {

// Its result is one row: model, algorithm, row_count, rows_skipped, leaves, depth, metric, score.
class Training final : public Study {
public:
    Training(std::vector<SourceColumn> source, ColumnChoice choice, GivenOptions options,
             bool wants_score);

private:
    Sheet conclude(const Dataset& data, Workers& workers, std::vector<Notice>& notices) override;

    GivenOptions options_;
    bool wants_score_;
};

} // namespace dt
