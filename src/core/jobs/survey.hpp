// Finds the features inside a source's columns, in a scan before the job that learns from them.
#pragma once

#include "core/data/inventory.hpp"
#include "core/jobs/job.hpp"
#include "core/options/options.hpp"

namespace dt {

class Survey final : public ScanJob {
public:
    Survey(std::vector<SourceColumn> source, const ColumnChoice& choice,
           const Expansion& expansion);

    // It is empty if there is nothing to survey.
    [[nodiscard]] std::vector<WantedColumn> wanted() const override;
    void append(std::span<ColumnBatch> batch, Workers& workers) override;
    // Returns whether it needs all rows once more, and then makes ready for them.
    bool restarts();
    ResultSet run(Workers& workers) override;

    // After the run, the features follow the source's own columns.
    [[nodiscard]] const std::vector<SourceColumn>& source() const { return source_; }

private:
    std::vector<SourceColumn> source_;
    std::vector<std::size_t> columns_;
    std::vector<Inventory> inventories_; // for each of those
    std::optional<std::size_t> target_;
    Association association_;
};

} // namespace dt
