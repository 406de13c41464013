// Drops the rows that do not count: those whose target is NULL, and those whose weight or exposure
// is 0.
#pragma once

#include <span>
#include <string>

#include "core/data/batch.hpp"
#include "core/data/exact_sum.hpp"
#include "core/data/row_numbers.hpp"

namespace dt {

struct RowCounts {
    std::uint64_t seen = 0;
    std::uint64_t with_target = 0;
    std::uint64_t used = 0;
    std::uint64_t with_lost_events = 0;          // They have a target above 0, but no exposure.
    ExactSum given_weight{limits::total_weight}; // of the rows used, if they have an exposure

    [[nodiscard]] std::uint64_t skipped() const { return seen - used; }
    void check_some_are_used(const std::string& target) const;
    void advise(std::vector<Notice>& notices) const;

    template <class Wire>
    void fields(Wire& wire) {
        wire(seen, with_target, used, with_lost_events, given_weight);
    }
};

// Keeps only these rows of the batch, which must be ascending.
void keep_rows(std::span<ColumnBatch> batch, std::span<const std::size_t> kept);

// A batch must hold the columns of Roles::wanted(), in that order.
class RowFilter : public RowNumbers {
public:
    explicit RowFilter(const Roles& roles);

    // Drops rows from the batch in place, and throws on an invalid weight, exposure, group or time.
    void apply(std::span<ColumnBatch> batch);
    void check_some_rows_are_used() const { rows_.check_some_are_used(target_.target.name); }

    [[nodiscard]] ColumnBatch& target_column(std::span<ColumnBatch> batch) const {
        return batch[layout_.target.value()];
    }

    [[nodiscard]] RowCounts counts() const { return rows_; }
    [[nodiscard]] std::uint64_t rows_used() const { return rows_.used; }

private:
    [[nodiscard]] bool has_target(const ColumnBatch& target, std::size_t row) const;
    void check_blocks(std::span<const ColumnBatch> batch) const;
    bool has_exposure(std::span<const ColumnBatch> batch, std::size_t row);

    BatchLayout layout_;
    TargetRole target_;
    std::string weight_subject_;
    std::string exposure_name_;
    std::vector<std::pair<std::size_t, Feature>> blocks_; // the group and time, with their places
    RowCounts rows_;
};

} // namespace dt
