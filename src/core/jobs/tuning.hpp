// One call of tune.
#pragma once

#include "core/evaluate/goal.hpp"
#include "core/jobs/cross_validation.hpp"

namespace dt {

// Its result has the columns options, value and stddev, with the best row first.
class Tuning final : public FoldedJob {
public:
    // `combinations` are JSON objects of options.
    Tuning(std::vector<SourceColumn> source, const ColumnChoice& choice, std::string_view algorithm,
           const std::vector<std::string>& combinations, std::int64_t folds,
           const std::optional<std::string>& metric);

private:
    ResultSet conclude(const Target& target, Workers& workers) override;
    void advise_on_accuracy(std::span<const std::vector<Summary>> results);

    std::vector<std::string> combinations_;
    Goal goal_;
    bool has_default_goal_;
};

} // namespace dt
