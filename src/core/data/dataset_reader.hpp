// Turns batches of a source's rows into a Dataset, in one pass.
#pragma once

#include <optional>
#include <span>
#include <variant>
#include <vector>

#include "core/base/sheet.hpp"
#include "core/data/category_reader.hpp"
#include "core/data/ordered_reader.hpp"
#include "core/data/target_reader.hpp"

namespace dt {

// A source column that the batches must hold.
struct WantedColumn {
    std::size_t column;
    Type read_as;
};

class DatasetReader {
public:
    // Without `max_bins`, a table gets bins if it turns out to be large.
    DatasetReader(Roles roles, std::optional<std::size_t> max_bins);

    [[nodiscard]] std::vector<WantedColumn> wanted() const;

    // Takes the wanted columns, in that order, and may overwrite them.
    void append(std::span<ColumnBatch> batch, Workers& workers);
    Dataset finish(Workers& workers, std::vector<Notice>& notices);

    [[nodiscard]] const Roles& roles() const { return roles_; }
    [[nodiscard]] std::uint64_t rows_used() const { return rows_used_; }
    [[nodiscard]] std::uint64_t rows_skipped() const { return rows_seen_ - rows_used_; }
    [[nodiscard]] std::size_t max_bins(std::uint64_t rows) const;

private:
    void keep_usable_rows(std::span<ColumnBatch> batch);
    void check_some_rows_are_used() const;
    std::vector<std::size_t> drop_identifiers(std::vector<Notice>& notices);

    Roles roles_;
    std::optional<std::size_t> max_bins_;
    TargetReader target_;
    Segments<double> weights_;
    std::vector<std::variant<OrderedReader, CategoryReader>> features_;
    std::uint64_t rows_seen_ = 0;
    std::uint64_t rows_with_target_ = 0;
    std::uint64_t rows_used_ = 0;
};

} // namespace dt
