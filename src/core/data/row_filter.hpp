// Drops the rows that do not count: those without a target, or of weight 0.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "core/data/batch.hpp"
#include "core/data/roles.hpp"

namespace dt {

struct RowCounts {
    std::uint64_t seen = 0;
    std::uint64_t with_target = 0;
    std::uint64_t used = 0;

    [[nodiscard]] std::uint64_t skipped() const { return seen - used; }
    void check_some_are_used(const std::string& target) const;

    template <class Wire>
    void fields(Wire& wire) {
        wire(seen, with_target, used);
    }
};

// Its batches hold the columns that the roles want.
class RowFilter {
public:
    explicit RowFilter(const Roles& roles);

    // Also checks the weights.
    void apply(std::span<ColumnBatch> batch);
    void check_some_rows_are_used() const { rows_.check_some_are_used(target_.target.name); }

    [[nodiscard]] ColumnBatch& target(std::span<ColumnBatch> batch) const {
        return batch[batch.size() - (weight_ ? 2 : 1)];
    }
    [[nodiscard]] double weight(std::span<const ColumnBatch> batch, std::size_t row) const {
        return weight_ ? batch.back().number(row, *weight_) : 1;
    }

    [[nodiscard]] RowCounts counts() const { return rows_; }
    [[nodiscard]] std::uint64_t rows_used() const { return rows_.used; }
    [[nodiscard]] std::uint64_t rows_skipped() const { return rows_.skipped(); }

private:
    [[nodiscard]] bool has_target(const ColumnBatch& target, std::size_t row) const;

    TargetRole target_;
    std::optional<Type> weight_; // its column's type
    std::string weight_subject_;
    RowCounts rows_;
};

} // namespace dt
