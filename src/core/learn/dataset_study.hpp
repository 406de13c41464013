// A study of one Dataset: training, or ranking its columns.
#pragma once

#include <functional>

#include "core/data/dataset_reader.hpp"
#include "core/learn/study.hpp"

namespace dt {

class DatasetStudy : public Study {
public:
    [[nodiscard]] std::vector<WantedColumn> wanted() const final {
        return reader_.roles().wanted();
    }
    void expect_rows(std::uint64_t rows) final { expected_rows_ = rows; }
    void append(std::span<ColumnBatch> batch, Workers& workers) final;
    Sheet finish(Workers& workers) final;
    [[nodiscard]] std::vector<std::string> excluded() const final {
        return reader_.roles().excluded();
    }

protected:
    DatasetStudy(Roles roles, std::optional<std::size_t> max_bins)
        : reader_(std::move(roles), max_bins) {}

    [[nodiscard]] const DatasetReader& reader() const { return reader_; }
    virtual Sheet conclude(const Dataset& data, Workers& workers, std::vector<Notice>& notices) = 0;

private:
    void within_memory(const Workers& workers, const std::function<void()>& work) const;
    [[nodiscard]] std::size_t memory_needed(std::uint64_t rows, std::size_t threads) const;

    DatasetReader reader_;
    std::uint64_t expected_rows_ = 0;
};

} // namespace dt
