// A job that reads its rows into one Dataset, to train on it or to rank its features.
#pragma once

#include "core/data/dataset_reader.hpp"
#include "core/jobs/job.hpp"
#include "core/options/options.hpp"

namespace dt {

class DatasetJob : public ScanJob {
public:
    [[nodiscard]] std::vector<WantedColumn> wanted() const final {
        return reader_.roles().wanted();
    }
    void expect_rows(std::uint64_t rows) final { expected_rows_ = rows; }
    void append(std::span<ColumnBatch> batch, Workers& workers) final;
    ResultSet run(Workers& workers) final;
    [[nodiscard]] std::vector<std::string> excluded() const final {
        return reader_.roles().excluded();
    }

protected:
    DatasetJob(Roles roles, std::optional<std::size_t> max_bins)
        : reader_(std::move(roles), max_bins) {}

    [[nodiscard]] const DatasetReader& reader() const { return reader_; }
    virtual ResultSet conclude(const Dataset& data, Workers& workers) = 0;
    [[nodiscard]] virtual const GivenOptions* options() const { return nullptr; }

private:
    [[noreturn]] void refuse_memory(std::size_t threads) const;

    DatasetReader reader_;
    std::uint64_t expected_rows_ = 0;
};

} // namespace dt
