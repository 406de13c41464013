// One call of tune.
#pragma once

#include "core/jobs/cross_validation.hpp"

namespace dt {

// Its result has the columns options, value and stddev, with the best row first.
class Tuning final : public FoldedJob {
public:
    // `combinations` are JSON objects of options. A metric is like "auc", "f1" or "f1:yes".
    Tuning(std::vector<SourceColumn> source, const ColumnChoice& choice, std::string_view algorithm,
           const std::vector<std::string>& combinations, std::int64_t folds,
           const std::optional<std::string>& metric);

    struct Goal {
        std::string_view metric;
        Task task;
        bool is_loss = false;
        bool is_per_class = false;
    };

private:
    ResultSet conclude(const Target& target, Workers& workers) override;

    std::vector<std::string> combinations_;
    Goal goal_{};
    std::optional<std::string> class_name_;
};

} // namespace dt
