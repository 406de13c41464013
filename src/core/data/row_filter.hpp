// Drops the rows that do not count: those whose target is NULL, and those of weight 0.
#pragma once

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

// Keeps only these rows of the batch, which must be ascending.
void keep_rows(std::span<ColumnBatch> batch, std::span<const std::size_t> kept);

// A batch must hold the columns of Roles::wanted(), in that order.
class RowFilter {
public:
    explicit RowFilter(const Roles& roles);

    // Drops rows from the batch in place, and throws on an invalid weight, group or time.
    void apply(std::span<ColumnBatch> batch);
    void check_some_rows_are_used() const { rows_.check_some_are_used(target_.target.name); }

    [[nodiscard]] ColumnBatch& target(std::span<ColumnBatch> batch) const {
        return batch[layout_.target.value()];
    }
    [[nodiscard]] double weight(std::span<const ColumnBatch> batch, std::size_t row) const {
        return layout_.weight ? batch[*layout_.weight].number(row, weight_type_) : 1;
    }

    [[nodiscard]] RowCounts counts() const { return rows_; }
    [[nodiscard]] std::uint64_t rows_used() const { return rows_.used; }

private:
    [[nodiscard]] bool has_target(const ColumnBatch& target, std::size_t row) const;
    void check_blocks(std::span<const ColumnBatch> batch) const;

    BatchLayout layout_;
    TargetRole target_;
    Type weight_type_ = Type::Double;
    std::string weight_subject_;
    std::vector<std::pair<std::size_t, Feature>> blocks_; // the group and time, with their places
    RowCounts rows_;
};

} // namespace dt
