// Turns batches of a source's rows into a Dataset, in one pass.
#pragma once

#include <optional>
#include <span>
#include <variant>
#include <vector>

#include "core/base/result_set.hpp"
#include "core/data/category_reader.hpp"
#include "core/data/ordered_reader.hpp"
#include "core/data/row_filter.hpp"
#include "core/data/target_reader.hpp"

namespace dt {

class DatasetReader {
public:
    // Without `max_bins`, a table gets bins if it turns out to be large.
    DatasetReader(Roles roles, std::optional<std::size_t> max_bins);

    // Takes the wanted columns, in that order, and may overwrite them.
    void append(std::span<ColumnBatch> batch, Workers& workers);
    Dataset finish(Workers& workers, std::vector<Notice>& notices);

    [[nodiscard]] const Roles& roles() const { return roles_; }
    [[nodiscard]] std::uint64_t rows_used() const { return filter_.rows_used(); }
    [[nodiscard]] RowCounts counts() const { return filter_.counts(); }
    [[nodiscard]] std::size_t classes() const { return target_ ? target_->classes() : 0; }
    [[nodiscard]] std::size_t max_bins(std::uint64_t rows) const;

private:
    [[nodiscard]] std::size_t bins_of(std::size_t feature) const;

    Roles roles_;
    std::optional<std::size_t> max_bins_;
    RowFilter filter_;
    std::optional<TargetReader> target_;
    Segments<double> weights_;
    std::vector<std::variant<OrderedReader, CategoryReader>> features_;
};

} // namespace dt
