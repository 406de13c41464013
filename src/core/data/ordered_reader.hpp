// Reads an ordered column. It keeps every key until bins are called for; from then on a row costs
// two bytes, the id of its range in a summary.
#pragma once

#include "core/data/batch.hpp"
#include "core/data/coded_column.hpp"
#include "core/data/key_summary.hpp"

namespace dt {

class OrderedReader {
public:
    explicit OrderedReader(Feature feature) : feature_(std::move(feature)) {}

    // `max_bins` is 0 for as long as every value is to be kept.
    void append(const ColumnBatch& batch, std::size_t max_bins, const Workers& workers);

    // Without `weights`, the rows weigh the same.
    CodedColumn finish(std::size_t max_bins, std::span<const Amount> weights,
                       const Workers& workers);

private:
    void summarize(const ColumnBatch& batch, const Workers& workers);
    void make_room(const Workers& workers);
    void summarize_kept_rows(const Workers& workers);
    CodedColumn rank_every_value(const Workers& workers);

    Feature feature_;
    Segments<std::int64_t> bits_;
    Segments<std::uint8_t> nulls_;
    KeySummary summary_;
    Segments<KeySummary::Id> ids_;
};

} // namespace dt
