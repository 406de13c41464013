// Drops the rows that do not count: those without a target, or of weight 0.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "core/data/batch.hpp"
#include "core/data/roles.hpp"

namespace dt {

// Its batches hold the columns that the roles want.
class RowFilter {
public:
    explicit RowFilter(const Roles& roles);

    // Also checks the weights.
    void apply(std::span<ColumnBatch> batch);
    void check_some_rows_are_used() const;

    [[nodiscard]] ColumnBatch& target(std::span<ColumnBatch> batch) const {
        return batch[batch.size() - (weight_ ? 2 : 1)];
    }
    [[nodiscard]] double weight(std::span<const ColumnBatch> batch, std::size_t row) const {
        return weight_ ? batch.back().number(row, *weight_) : 1;
    }

    [[nodiscard]] std::uint64_t rows_used() const { return rows_used_; }
    [[nodiscard]] std::uint64_t rows_skipped() const { return rows_seen_ - rows_used_; }

private:
    [[nodiscard]] bool has_target(const ColumnBatch& target, std::size_t row) const;

    TargetRole target_;
    std::optional<Type> weight_; // its column's type
    std::string weight_subject_;
    std::uint64_t rows_seen_ = 0;
    std::uint64_t rows_with_target_ = 0;
    std::uint64_t rows_used_ = 0;
};

} // namespace dt
