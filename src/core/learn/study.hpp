// Work that reads a source once and then thinks about it: training, or ranking its columns.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "core/data/dataset_reader.hpp"

namespace dt {

class Study {
public:
    virtual ~Study() = default;

    [[nodiscard]] std::vector<WantedColumn> wanted() const { return reader_.wanted(); }

    // A guess, used only to say how much memory a refused source needs.
    void expect_rows(std::uint64_t rows) { expected_rows_ = rows; }

    void append(std::span<ColumnBatch> batch, Workers& workers);
    Sheet finish(Workers& workers);

    [[nodiscard]] const std::vector<Notice>& notices() const { return notices_; }

    // The columns that were left out without being asked.
    [[nodiscard]] std::vector<std::string> excluded() const;

protected:
    Study(Roles roles, std::optional<std::size_t> max_bins) : reader_(std::move(roles), max_bins) {}

    [[nodiscard]] const DatasetReader& reader() const { return reader_; }
    virtual Sheet conclude(const Dataset& data, Workers& workers, std::vector<Notice>& notices) = 0;

private:
    void within_memory(const Workers& workers, const std::function<void()>& work) const;
    [[nodiscard]] std::size_t memory_needed(std::uint64_t rows, std::size_t threads) const;

    DatasetReader reader_;
    std::uint64_t expected_rows_ = 0;
    std::vector<Notice> notices_;
};

} // namespace dt
