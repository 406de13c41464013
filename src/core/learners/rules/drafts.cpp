#include "core/learners/rules/drafts.hpp"

#include <numeric>

namespace dt {

Buffer<Row> RuleData::rows_covered(const Draft& draft) const {
    RowSet covered = rows_meeting[draft.conditions.front()];
    for (const std::uint32_t condition : draft.conditions) {
        std::ranges::transform(covered, rows_meeting[condition], covered.begin(), std::bit_and());
    }
    Buffer<Row> rows;
    for (std::size_t word = 0; word < covered.size(); ++word) {
        for_each_row(covered[word], word, [&](Row row) { rows.push_back(row); });
    }
    rows.shrink_to_fit();
    return rows;
}

RowIndex::RowIndex(std::span<const Buffer<Row>> lists, std::size_t rows, const Workers& workers)
    : starts_(rows + 1, 0) {
    for (const Buffer<Row>& list : lists) {
        workers.checkpoint();
        for (const Row row : list) {
            ++starts_[row];
        }
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    positions_.resize(starts_.back());
    for (auto position = static_cast<std::uint32_t>(lists.size()); position-- > 0;) {
        workers.checkpoint();
        for (const Row row : lists[position]) {
            positions_[--starts_[row]] = position;
        }
    }
}

} // namespace dt
