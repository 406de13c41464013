#include "core/evaluate/saved_rows.hpp"

#include <memory>
#include <numeric>

#include "core/base/error.hpp"
#include "core/data/dataset_reader.hpp"
#include "core/data/row_hash.hpp"
#include "core/data/weights.hpp"

namespace dt {
namespace {

// Models are judged against the real target.
TargetRole uncapped(TargetRole role) {
    role.caps_wild_values = false;
    return role;
}

std::uint64_t hash_as_read(const InputConverter& converter, const Value& value) {
    const Input input = converter.convert(value);
    return input.known                            ? input.point.key
           : converter.feature().has_categories() ? hash_of(value_text(value))
                                                  : 0;
}

} // namespace

SavedRows::SavedRows(Roles roles) : roles_(std::move(roles)), filter_(roles_) {
    if (roles_.target) {
        target_.emplace(uncapped(*roles_.target));
    }
    for (const WantedColumn& column : roles_.wanted()) {
        columns_.push_back({column.read_as});
    }
}

SavedRows::SavedRows(Roles roles, const Model& model) : SavedRows(std::move(roles)) {
    for (std::size_t i = 0; model.imported && i < roles_.features.size(); ++i) {
        columns_[i].converter.emplace(
            *std::ranges::find(model.features, roles_.features[i].feature.name, &Feature::name),
            Unseen::Missing);
    }
}

std::int64_t SavedRows::keep_text(Column& column, std::string_view text) {
    const std::string_view kept = column.texts[column.texts.add(text)];
    const std::int64_t offset = kept.data() - column.text_bytes();
    if (offset > INT32_MAX) {
        throw Error(Fault::LimitExceeded, "a column has more than 2GB of different texts",
                    "Leave it out.");
    }
    return offset << 32 | std::ssize(kept);
}

void SavedRows::append(std::span<ColumnBatch> batch) {
    filter_.apply(batch);
    if (target_) {
        target_->append(batch, filter_);
    }
    const std::size_t rows = batch.front().rows;
    std::vector<std::uint64_t> row_hashes(rows);
    std::vector<std::uint64_t> unused_hashes(rows);
    for (std::size_t i = 0; i < columns_.size(); ++i) {
        Column& column = columns_[i];
        const ColumnBatch& given = batch[i];
        // Parts stay out of the hash, so that all algorithms get the same folds.
        const bool is_part = i < roles_.features.size() && roles_.features[i].feature.part;
        std::vector<std::uint64_t>& hashes = is_part ? unused_hashes : row_hashes;
        const bool is_boolean = column.type == Type::Boolean;
        column.flags.append_each(rows, [&](std::size_t row) {
            return given.nulls[row] ? null_flag : is_boolean ? given.bits[row] : 0;
        });
        const auto keep = [&](std::size_t row) -> std::int64_t {
            if (given.nulls[row]) {
                hashes[row] = ~mix(hashes[row], 0);
                return 0;
            }
            const bool is_text = is_textual(column.type);
            hashes[row] = mix(hashes[row],
                              column.converter
                                  ? hash_as_read(*column.converter, given.value(row, column.type))
                              : is_text ? hash_of(given.text(row))
                                        : given.bits[row]);
            return is_text ? keep_text(column, given.text(row)) : given.bits[row];
        };
        column.bits.append_each(is_boolean ? 0 : rows, keep);
        for (std::size_t row = 0; is_boolean && row < rows; ++row) {
            keep(row);
        }
    }
    hashes_.append_each(rows, [&](std::size_t row) { return row_hashes[row]; });
}

void SavedRows::finish(std::vector<Notice>& notices) {
    filter_.check_some_rows_are_used();
    filter_.counts().advise(notices);
    outcomes_.schema.rows = size();
    set_weights({}, outcomes_);
    if (target_) {
        target_->finish(outcomes_, notices);
    }
}

Dataset SavedRows::blocks(Workers& workers) const {
    Roles roles{roles_.source, uncapped(roles_.target.value()), {}, {}, {}};
    std::vector<std::size_t> places;
    for (std::size_t i = 0; i < roles_.features.size(); ++i) {
        if (roles_.features[i].feature.use != Feature::Use::Splits) {
            roles.features.push_back(roles_.features[i]);
            places.push_back(i);
        }
    }
    places.push_back(roles_.layout().target.value());
    DatasetReader reader(std::move(roles), 0);
    Buffer<Row> all(size());
    std::iota(all.begin(), all.end(), 0);
    replay(all, [&](std::span<ColumnBatch> batch, std::span<const Row>) {
        workers.checkpoint();
        std::vector<ColumnBatch> own;
        own.reserve(places.size());
        for (const std::size_t place : places) {
            own.push_back(batch[place]);
        }
        reader.append(own, workers);
    });
    std::vector<Notice> ignored;
    return reader.finish(workers, ignored);
}

Buffer<Row> SavedRows::shuffled(std::uint64_t seed, const Workers& workers) const {
    Buffer<HashedRow> hashed(size());
    for (Row row = 0; row < size(); ++row) {
        hashed[row] = {hashes_[row], row};
    }
    sort_by_hash(hashed, workers);

    // Sorting left identical rows side by side.
    Buffer<Row> order(size());
    for (std::size_t i = 0; i < order.size(); ++i) {
        workers.checkpoint();
        order[i] = hashed[i].row;
        std::swap(order[i], order[draw(seed, i) % (i + 1)]);
    }
    return order;
}

Value SavedRows::value(std::size_t column, Row row) const {
    const Column& saved = columns_[column];
    std::int64_t bits = saved.bits_at(row);
    bool is_null = saved.is_null(row);
    return ColumnBatch{1, &bits, &is_null, saved.text_bytes()}.value(0, saved.type);
}

double SavedRows::weight(Row row) const {
    return factor(roles_.layout().weight, row) * factor(roles_.layout().exposure, row);
}

ActualNumber SavedRows::actual_number(Row row) const {
    return {outcomes_.numbers[row], weight(row), factor(roles_.layout().exposure, row)};
}

double SavedRows::factor(std::optional<std::size_t> place, Row row) const {
    if (!place) {
        return 1;
    }
    std::int64_t bits = columns_[*place].bits[row];
    return ColumnBatch{1, &bits}.number(0, columns_[*place].type);
}

void SavedRows::replay(std::span<const Row> rows, const Visit& visit) const {
    constexpr std::size_t values_at_once = 1 << 18;
    const std::size_t capacity = std::min(
        rows.size(), std::clamp<std::size_t>(values_at_once / columns_.size(), 256, 20'000));
    Buffer<std::int64_t> bits(capacity * columns_.size());
    const auto nulls = std::make_unique<bool[]>(bits.size());
    std::vector<ColumnBatch> batch(columns_.size());
    for (; !rows.empty(); rows = rows.subspan(std::min(capacity, rows.size()))) {
        const std::span<const Row> some = rows.first(std::min(capacity, rows.size()));
        for (std::size_t i = 0; i < columns_.size(); ++i) {
            const Column& column = columns_[i];
            batch[i] = {some.size(), &bits[i * capacity], &nulls[i * capacity],
                        column.text_bytes()};
            std::ranges::transform(some, batch[i].bits,
                                   [&](Row row) { return column.bits_at(row); });
            std::ranges::transform(some, batch[i].nulls,
                                   [&](Row row) { return column.is_null(row); });
        }
        visit(batch, some);
    }
}

} // namespace dt
