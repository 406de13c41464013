// Trains on all folds but one and scores on that one, in turn.
#pragma once

#include <functional>

#include "core/evaluate/fold.hpp"
#include "core/learn/study.hpp"

namespace dt {

// What cross_validate and tune share.
class FoldedStudy : public Study {
public:
    [[nodiscard]] std::vector<WantedColumn> wanted() const final { return rows_.roles().wanted(); }
    void append(std::span<ColumnBatch> batch, Workers& workers) final;
    Sheet finish(Workers& workers) final;

protected:
    // The candidates must agree on the columns' roles. The first one's seed settles the folds.
    FoldedStudy(std::vector<SourceColumn> source, const ColumnChoice& choice,
                std::vector<GivenOptions> candidates, std::int64_t folds);

    // A metric of all held-out rows together, and its spread over the folds in which it is defined.
    struct Summary {
        Metric metric;
        double stddev;
    };
    using Selection = std::function<std::vector<Metric>(std::vector<Metric>)>;

    // For each candidate, the summaries of what `select` makes of its metrics.
    std::vector<std::vector<Summary>> validate(const Selection& select, Workers& workers);

    [[nodiscard]] Task task() const { return rows_.roles().target.target.task; }
    virtual Sheet conclude(const Target& target, Workers& workers) = 0;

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
class CrossValidation final : public FoldedStudy {
public:
    CrossValidation(std::vector<SourceColumn> source, const ColumnChoice& choice,
                    const GivenOptions& options, std::int64_t folds)
        : FoldedStudy(std::move(source), choice, {options}, folds) {}

private:
    Sheet conclude(const Target& target, Workers& workers) override;
};

} // namespace dt
