#include "core/evaluate/row_sample.hpp"

#include <algorithm>
#include <memory>
#include <stdexcept>

#include "core/base/interrupts.hpp"

namespace dt {

RowSample::RowSample(const std::vector<WantedColumn>& columns, std::size_t capacity)
    : reservoir_(capacity) {
    for (const WantedColumn& column : columns) {
        columns_.push_back({column.column, column.read_as});
    }
}

void RowSample::Column::keep(std::size_t place, const Value& value) {
    if (place == bits.size()) {
        bits.resize(place + 1);
        nulls.resize(place + 1);
        texts.resize(is_textual(type) ? place + 1 : 0);
    }
    bits[place] = value.is_null ? 0 : value.bits;
    nulls[place] = value.is_null ? 1 : 0;
    if (is_textual(type)) {
        const std::string_view text = value.is_null ? std::string_view() : value.text;
        texts[place] = Buffer<char>(text.begin(), text.end());
    }
}

void RowSample::append(std::span<const ColumnBatch> batch) {
    for (std::size_t row = 0; row < batch.front().rows; ++row) {
        const std::optional<std::size_t> place = reservoir_.admit();
        for (std::size_t i = 0; place && i < columns_.size(); ++i) {
            columns_[i].keep(*place, batch[i].value(row, columns_[i].type));
        }
    }
}

const RowSample::Column& RowSample::column_for(const WantedColumn& wanted) const {
    const auto found = std::ranges::find_if(columns_, [&](const Column& column) {
        return column.source_column == wanted.column && column.type == wanted.read_as;
    });
    if (found == columns_.end()) {
        throw std::logic_error("a sample lacks a column");
    }
    return *found;
}

void RowSample::replay(std::span<const WantedColumn> wanted,
                       const std::function<void(std::span<ColumnBatch>)>& visit) const {
    constexpr std::size_t most_rows = 512;
    constexpr std::size_t most_bytes = std::size_t{16} << 20; // An offset has only 31 bits.
    std::vector<const Column*> columns;
    for (const WantedColumn& column : wanted) {
        columns.push_back(&column_for(column));
    }
    Buffer<std::int64_t> bits(most_rows * columns.size());
    const auto nulls = std::make_unique<bool[]>(bits.size());
    std::vector<ColumnBatch> batch(columns.size());
    for (std::size_t next = 0; next < size();) {
        check_interrupts();
        Buffer<char> texts;
        std::size_t rows = 0;
        for (; next < size() && rows < most_rows && texts.size() < most_bytes; ++next, ++rows) {
            for (std::size_t i = 0; i < columns.size(); ++i) {
                const Column& column = *columns[i];
                nulls[i * most_rows + rows] = column.nulls[next] != 0;
                bits[i * most_rows + rows] = column.bits[next];
                if (is_textual(column.type)) {
                    const Buffer<char>& text = column.texts[next];
                    bits[i * most_rows + rows] = std::ssize(texts) << 32 | std::ssize(text);
                    texts.insert(texts.end(), text.begin(), text.end());
                }
            }
        }
        for (std::size_t i = 0; i < columns.size(); ++i) {
            batch[i] = {rows, &bits[i * most_rows], &nulls[i * most_rows], texts.data()};
        }
        visit(batch);
    }
}

} // namespace dt
