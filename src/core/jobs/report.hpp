// report, which puts all that a reviewer asks about a model on one page.
#pragma once

#include "core/jobs/judging_job.hpp"
#include "core/jobs/report_classes.hpp"
#include "core/jobs/report_features.hpp"
#include "core/jobs/report_numbers.hpp"
#include "core/jobs/report_options.hpp"

namespace dt {

// Its result is the page.
class ModelReport final : public JudgingJob {
public:
    // `options` is a JSON object, and so is `history`, a stored model's row of the catalog.
    ModelReport(std::vector<SourceColumn> source, const SharedModel& model,
                std::string_view options, std::optional<std::string> history);

    void append(std::span<ColumnBatch> batch, Workers& workers) override;
    ResultSet run(Workers& workers) override;

private:
    [[nodiscard]] std::string history_json() const;
    [[nodiscard]] std::string picture_json() const;

    report::Options options_;
    std::optional<std::string> history_;
    std::optional<std::uint32_t> label_; // the class that the curves are about
    double weight_ = 0;

    std::optional<report::ClassFigures> classes_;
    report::NumberFigures numbers_;
    report::FeatureFigures features_;
};

} // namespace dt
