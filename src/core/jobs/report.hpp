// report, which puts all that a reviewer asks about a model on one page.
#pragma once

#include "core/jobs/job.hpp"
#include "core/predict/compiled_model.hpp"

namespace dt {

// Its result is the page.
class ModelReport final : public ScanJob {
public:
    ModelReport(std::vector<SourceColumn>, SharedModel, std::vector<std::string>, std::string_view,
                std::optional<std::string>) {}
    [[nodiscard]] std::vector<WantedColumn> wanted() const override { return {}; }
    void append(std::span<ColumnBatch>, Workers&) override {}
    ResultSet run(Workers&) override { return {}; }
};

} // namespace dt
