// One call of rank_features.
#pragma once

#include "core/jobs/dataset_job.hpp"

namespace dt {

// Its result has a row for each feature, best gain first:
// feature, threshold, gain, split_info, gain_ratio, gini_gain, known_fraction.
class FeatureRanking final : public DatasetJob {
public:
    FeatureRanking(std::vector<SourceColumn> source, const ColumnChoice& choice);

private:
    ResultSet conclude(const Dataset& data, Workers& workers) override;
};

} // namespace dt
