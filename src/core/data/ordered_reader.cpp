#include "core/data/ordered_reader.hpp"

#include <array>

#include "core/base/radix_sort.hpp"
#include "core/data/bins.hpp"

namespace dt {

void OrderedReader::append(const ColumnBatch& batch, std::size_t max_bins, const Workers& workers) {
    // A summary would take more than these few rows do, and a wide table has one for each column.
    const bool are_few =
        ids_.size() == 0 && bits_.size() + batch.rows <= 2 * KeySummary::most_prefixes;
    if (max_bins == 0 || are_few) {
        bits_.append_each(batch.rows, [&](std::size_t row) { return batch.bits[row]; });
        nulls_.append_each(batch.rows, [&](std::size_t row) { return batch.nulls[row]; });
    } else {
        summarize_kept_rows(workers);
        summarize(batch, workers);
    }
}

void OrderedReader::summarize(const ColumnBatch& batch, const Workers& workers) {
    ids_.append(batch.rows, [&](KeySummary::Id* out, std::size_t first, std::size_t count) {
        std::fill_n(out, count, 0); // Making room renumbers these too.
        for (std::size_t done = 0; done < count;) {
            const std::size_t row = first + done;
            done += summary_.add_until_full(
                feature_.type, {count - done, batch.bits + row, batch.nulls + row}, out + done);
            if (summary_.is_full()) {
                make_room(workers);
            }
        }
    });
}

void OrderedReader::make_room(const Workers& workers) {
    const Buffer<KeySummary::Id> renumbered = summary_.make_room(workers);
    for (Buffer<KeySummary::Id>& part : ids_.parts) {
        workers.checkpoint();
        for (KeySummary::Id& id : part) {
            id = renumbered[id];
        }
    }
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
    const auto [dropped_bits, ranges, numbers] = summary_.settled(workers);
    Buffer<Amount> id_weights(numbers.size(), 0);
    const Amount* weight = weights.data();
    for (const Buffer<KeySummary::Id>& part : ids_.parts) {
        workers.checkpoint();
        for (const KeySummary::Id id : part) {
            id_weights[id] += weights.empty() ? 1 : *weight++;
        }
    }
    Buffer<Amount> range_weights(ranges.size() + 1, 0);
    for (std::size_t id = 0; id < numbers.size(); ++id) {
        range_weights[numbers[id]] += id_weights[id];
    }
    const Buffer<Code> bins =
        assign_bins(feature_.type, ranges, std::span(range_weights).subspan(1), max_bins);

    CodedColumn column;
    Domain& domain = column.domain;
    set_bins(domain, ranges, bins);
    column.code_of_id.reserve(numbers.size());
    for (const KeySummary::Id number : numbers) {
        column.code_of_id.push_back(number == 0 ? domain.levels : bins[number - 1]);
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
        const auto key = key_from_bits(feature_.type, bits_[row]);
        if (key && nulls_[row] == 0) {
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
