#include "core/data/ordered_reader.hpp"

#include <array>

#include "core/base/radix_sort.hpp"
#include "core/data/bins.hpp"

namespace dt {

void OrderedReader::append(const ColumnBatch& batch, std::size_t max_bins, const Workers& workers) {
    if (max_bins == 0) {
        bits_.append_each(batch.rows, [&](std::size_t row) { return batch.bits[row]; });
        nulls_.append_each(batch.rows, [&](std::size_t row) { return batch.nulls[row]; });
    } else {
        summarize_kept_rows(workers);
        summarize(batch, workers);
    }
}

void OrderedReader::summarize(const ColumnBatch& batch, const Workers& workers) {
    const Type type = feature_.type;
    ids_.append(batch.rows, [&](KeySummary::Id* out, std::size_t first, std::size_t count) {
        summary_.reserve(count);
        for (std::size_t i = 0; i < count; ++i) {
            const std::optional<Key> key = key_from_bits(type, batch.bits[first + i]);
            out[i] = batch.nulls[first + i] || !key ? 0 : summary_.add(*key);
        }
        if (summary_.is_overfull()) {
            const Buffer<KeySummary::Id> renumbered = summary_.settle(workers);
            for (Buffer<KeySummary::Id>& part : ids_.parts) {
                for (KeySummary::Id& id : part) {
                    id = renumbered[id];
                }
            }
        }
    });
}

void OrderedReader::summarize_kept_rows(const Workers& workers) {
    for (std::size_t part = 0; part < bits_.parts.size(); ++part) {
        Buffer<std::int64_t> bits = std::move(bits_.parts[part]);
        std::array<bool, segment_rows> nulls{};
        std::copy(nulls_.parts[part].begin(), nulls_.parts[part].end(), nulls.begin());
        summarize({bits.size(), bits.data(), nulls.data()}, workers);
    }
    free_storage(bits_);
    free_storage(nulls_);
}

CodedColumn OrderedReader::finish(std::size_t max_bins, std::span<const Amount> weights,
                                  const Workers& workers) {
    if (max_bins == 0) {
        return rank_every_value(workers);
    }
    summarize_kept_rows(workers);
    const Buffer<KeySummary::Id> renumbered = summary_.settle(workers);
    const std::span<const KeyRange> ranges = summary_.ranges();
    Buffer<Amount> range_weights(ranges.size() + 1, 0);
    std::size_t row = 0;
    for (const Buffer<KeySummary::Id>& part : ids_.parts) {
        workers.checkpoint();
        for (const KeySummary::Id id : part) {
            range_weights[renumbered[id]] += weights.empty() ? 1 : weights[row++];
        }
    }
    const Buffer<Code> bins = assign_bins(std::span(range_weights).subspan(1), max_bins);

    CodedColumn column;
    Domain& domain = column.domain;
    for (std::size_t i = 0; i < ranges.size(); ++i) {
        if (bins[i] == domain.levels) {
            ++domain.levels;
            domain.lowest_keys.push_back(ranges[i].lowest);
            domain.highest_keys.push_back(ranges[i].highest);
        }
        domain.highest_keys.back() = ranges[i].highest;
    }
    for (const KeySummary::Id id : renumbered) {
        column.code_of_id.push_back(id == 0 ? domain.levels : bins[id - 1]);
    }
    domain.feature = std::move(feature_);
    column.ids = std::move(ids_);
    free_storage(summary_);
    return column;
}

CodedColumn OrderedReader::rank_every_value(const Workers& workers) {
    struct Entry {
        Key key;
        Row row;
    };
    const std::size_t rows = bits_.size();
    Buffer<Entry> known;
    known.reserve(rows);
    for (Row row = 0; row < rows; ++row) {
        const std::size_t part = row / segment_rows;
        const auto key = key_from_bits(feature_.type, bits_.parts[part][row % segment_rows]);
        if (key && nulls_.parts[part][row % segment_rows] == 0) {
            known.push_back({*key, row});
        }
    }
    free_storage(bits_);
    free_storage(nulls_);
    Buffer<Entry> spare;
    radix_sort(
        known, spare, [](const Entry& entry) { return unsigned_key(entry.key); }, workers);
    free_storage(spare);

    CodedColumn column;
    Domain& domain = column.domain;
    const auto is_new = [&](std::size_t i) { return i == 0 || known[i].key != known[i - 1].key; };
    for (std::size_t i = 0; i < known.size(); ++i) {
        domain.levels += is_new(i) ? 1 : 0;
    }
    domain.lowest_keys.reserve(domain.levels);
    column.codes.assign(rows, domain.levels);
    for (std::size_t i = 0; i < known.size(); ++i) {
        if (is_new(i)) {
            domain.lowest_keys.push_back(known[i].key);
        }
        column.codes[known[i].row] = static_cast<Code>(domain.lowest_keys.size() - 1);
    }
    domain.feature = std::move(feature_);
    return column;
}

} // namespace dt
