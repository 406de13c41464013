// Trains on all folds but one and scores on that one, in turn.
#pragma once

#include <functional>

#include "core/evaluate/fold.hpp"
#include "core/jobs/job.hpp"

namespace dt {

// What cross_validate and tune share.
class FoldedJob : public ScanJob {
public:
    [[nodiscard]] std::vector<WantedColumn> wanted() const final { return rows_.roles().wanted(); }
    void append(std::span<ColumnBatch> batch, Workers& workers) final;
    ResultSet run(Workers& workers) final;

protected:
    // The candidates must agree on the columns' roles. The first one's seed settles the folds.
    FoldedJob(std::vector<SourceColumn> source, const ColumnChoice& choice,
              std::vector<GivenOptions> candidates, std::int64_t folds);

    // A metric of all held-out rows together, and its spread over the folds in which it is defined.
    struct Summary {
        Metric metric;
        double stddev;
    };
    using Selection = std::function<std::vector<Metric>(std::vector<Metric>)>;

    // Returns, for each candidate, the summaries of the metrics that `select` returns.
    std::vector<std::vector<Summary>> validate(const Selection& select, Workers& workers);

    [[nodiscard]] std::span<const GivenOptions> candidates() const { return candidates_; }
    [[nodiscard]] Task task() const { return rows_.roles().target.value().target.task; }
    virtual ResultSet conclude(const Target& target, Workers& workers) = 0;

private:
    [[nodiscard]] std::vector<Summary> summarize(std::span<const FoldScores> folds,
                                                 const Selection& select,
                                                 const Workers& workers) const;
    void run_folds(const std::function<void(std::size_t, Workers&)>& run_fold,
                   const Workers& workers) const;

    std::vector<GivenOptions> candidates_;
    std::size_t folds_;
    SavedRows rows_;
};

// Its result is metric, class, value, stddev.
class CrossValidation final : public FoldedJob {
public:
    CrossValidation(std::vector<SourceColumn> source, const ColumnChoice& choice,
                    const GivenOptions& options, std::int64_t folds)
        : FoldedJob(std::move(source), choice, {options}, folds) {}

private:
    ResultSet conclude(const Target& target, Workers& workers) override;
};

} // namespace dt
