// One call of rank_features.
#pragma once

#include "core/learn/dataset_study.hpp"

namespace dt {

// Its result has a row for each feature, best gain first:
// feature, threshold, gain, split_info, gain_ratio, gini_gain, known_fraction.
class Ranking final : public DatasetStudy {
public:
    Ranking(std::vector<SourceColumn> source, const ColumnChoice& choice);

private:
    Sheet conclude(const Dataset& data, Workers& workers, std::vector<Notice>& notices) override;
};

} // namespace dt
