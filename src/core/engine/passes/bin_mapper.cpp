#include "core/engine/passes/bin_mapper.hpp"

#include "core/base/wire.hpp"
#include "core/data/target_reader.hpp"

namespace dt {
namespace {

using Column = BinMapper::Column;

Code category_code(const Column& column, Type type, const ColumnBatch& batch, std::size_t row) {
    const std::optional<Key> key = key_from_bits(type, batch.bits[row]);
    if (batch.nulls[row] || !key) {
        return column.levels;
    }
    const auto id = column.categories.find(is_textual(type) ? batch.text(row) : key_entry(*key));
    if (!id) {
        refuse_changed_rows();
    }
    return column.code_of_category[*id];
}

// Several branchless binary searches run side by side, so that their loads overlap.
template <class Take>
void find_bins(const Column& column, Type type, const ColumnBatch& batch, Take take) {
    constexpr std::size_t abreast = 8;
    const Key magnitude = magnitude_bits(type);
    const Key* lowest = column.lowest_keys.data();
    for (std::size_t first = 0; first < batch.rows; first += abreast) {
        std::array<Key, abreast> keys{};
        std::array<std::size_t, abreast> bins{};
        const std::size_t count = std::min(abreast, batch.rows - first);
        for (std::size_t i = 0; i < count; ++i) {
            keys[i] = key_with(magnitude, batch.bits[first + i]);
        }
        for (std::size_t left = column.levels; left > 1; left -= left / 2) {
#pragma GCC unroll 8
            for (std::size_t i = 0; i < abreast; ++i) {
                bins[i] +=
                    left / 2 * static_cast<std::size_t>(lowest[bins[i] + left / 2] <= keys[i]);
            }
        }
        for (std::size_t i = 0; i < count; ++i) {
            const bool is_known =
                !batch.nulls[first + i] && has_key(magnitude, batch.bits[first + i]);
            take(first + i, is_known ? static_cast<Code>(bins[i]) : column.levels);
        }
    }
}

void fill(const BinMapper& mapper, const RowFormat& format, std::span<const ColumnBatch> batch,
          Chunk& chunk) {
    const BatchLayout layout = format.layout();
    const ColumnBatch& target = batch[layout.target.value()];
    const RowNumbers numbers(format.roles());
    const std::size_t first = chunk.rows();
    chunk.resize(first + target.rows);
    for (std::size_t i = 0; i < format.features.size(); ++i) {
        const Feature& feature = format.features[i];
        const auto take = [&](std::size_t row, Code code) { chunk.set_code(i, first + row, code); };
        for (std::size_t row = 0; feature.has_categories() && row < target.rows; ++row) {
            take(row, category_code(mapper.features[i], feature.type, batch[i], row));
        }
        if (!feature.has_categories()) {
            find_bins(mapper.features[i], feature.type, batch[i], take);
        }
    }
    for (std::size_t row = 0; row < target.rows; ++row) {
        if (format.target.target.task == Task::Classification) {
            chunk.set_label(first + row,
                            category_code(mapper.classes, format.target.read_as(), target, row));
        } else if (const double number = mapper.numbers.cap(numbers.target(batch, row));
                   is_within(mapper.numbers, number)) {
            chunk.set_number(first + row, number);
        } else {
            refuse_changed_rows();
        }
        if (mapper.has_weights) {
            chunk.set_weight(first + row, mapper.weights.amount(numbers.weight(batch, row)));
        }
    }
}

} // namespace

void BinMapper::Column::check() const {
    require_sound(levels <= limits::categories && code_of_category.size() == categories.size() &&
                  std::ranges::all_of(code_of_category, [&](Code code) { return code < levels; }));
}

void BinMapper::check(const RowFormat& format) const {
    require_sound(features.size() == format.features.size() && classes.levels <= limits::classes &&
                  total_weight > 0 && weights.unit.shift() >= 0 && weights.unit.holds(1) &&
                  (format.weight_type || format.exposure_type || !has_weights));
    classes.check();
    for (std::size_t i = 0; i < features.size(); ++i) {
        features[i].check();
        require_sound(!format.features[i].ordered ||
                      features[i].lowest_keys.size() == features[i].levels);
    }
}

Schema BinMapper::schema(const RowFormat& format) const {
    Schema schema{{}, format.target.target, numbers, {}, weights.unit, 0, total_weight, true};
    schema.target.classes.resize(classes.levels);
    for (std::size_t i = 0; i < features.size(); ++i) {
        schema.domains.push_back(
            {format.features[i], features[i].levels, features[i].lowest_keys, {}});
    }
    return schema;
}

void BinMapper::append(const RowFormat& format, std::span<const ColumnBatch> batch, Chunk& chunk,
                       const std::function<void()>& empty_chunk) const {
    std::vector<ColumnBatch> part(batch.begin(), batch.end());
    for (std::size_t left = batch.front().rows; left > 0;) {
        const std::size_t rows = std::min(left, chunk.room());
        for (ColumnBatch& column : part) {
            column.rows = rows;
        }
        fill(*this, format, part, chunk);
        for (ColumnBatch& column : part) {
            column.bits += rows;
            column.nulls += rows;
        }
        left -= rows;
        if (chunk.room() == 0) {
            empty_chunk();
        }
    }
}

} // namespace dt
