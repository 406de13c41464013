#include "core/data/category_reader.hpp"

#include <algorithm>
#include <numeric>

#include "core/base/limits.hpp"
#include "core/data/value.hpp"

namespace dt {

std::optional<Type> type_spelled_by(const Dictionary& texts) {
    const auto all = [&](auto holds) {
        std::size_t id = 0;
        while (id < texts.size() && holds(texts[id])) {
            ++id;
        }
        return id > 0 && id == texts.size();
    };
    if (all([](std::string_view text) { return parse_point(Type::Numeric, text); })) {
        return Type::Numeric;
    }
    if (all([](std::string_view text) { return parse_point(Type::Timestamp, text); })) {
        const bool timeless =
            all([](std::string_view text) { return text.find(':') == text.npos; });
        return timeless ? Type::Date : Type::Timestamp;
    }
    return std::nullopt;
}

std::optional<StrayText> stray_text_in(const Dictionary& texts) {
    for (const Type type : {Type::Numeric, Type::Timestamp}) {
        std::optional<std::string_view> first;
        std::size_t strays = 0;
        // Grades such as 1, 2, 3, 4 and 5+ are fine as they are.
        const auto are_few = [&] { return 5 * strays < texts.size(); };
        for (std::size_t id = 0; id < texts.size() && are_few(); ++id) {
            if (!parse_point(type, texts[id])) {
                ++strays;
                first = std::min(first.value_or(texts[id]), texts[id]);
            }
        }
        if (first && are_few()) {
            return StrayText{*first, type};
        }
    }
    return std::nullopt;
}

std::size_t CategoryReader::text_bytes() const {
    return categories_.size() == 0
               ? 0
               : categories_[categories_.size() - 1].end() - categories_[0].begin();
}

bool CategoryReader::has_long_texts() const {
    return has_lost_texts_ || text_bytes() > long_text_bytes * categories_.size();
}

// The dictionary grows by doubling, and holds its old bytes meanwhile.
void CategoryReader::hash_texts_if_crowded() {
    if (has_lost_texts_ || !has_long_texts() || text_bytes() <= memory::available() / 3) {
        return;
    }
    free_storage(ids_);
    const Dictionary texts = take_categories();
    for (std::size_t id = 0; id < texts.size(); ++id) {
        categories_.add(key_entry(static_cast<Key>(hash_of(texts[id]))));
    }
    has_lost_texts_ = true;
}

void CategoryReader::append_hashes(const ColumnBatch& batch) {
    for (std::size_t row = 0; row < batch.rows; ++row) {
        if (!batch.nulls[row]) {
            ++known_rows_;
            categories_.add(key_entry(static_cast<Key>(hash_of(batch.text(row)))));
        }
    }
}

void CategoryReader::append(const ColumnBatch& batch) {
    if (too_many_) {
        return;
    }
    const Type type = feature_.type;
    const auto id_of = [&](std::size_t row) -> std::uint16_t {
        const std::optional<Key> key = key_from_bits(type, batch.bits[row]);
        if (batch.nulls[row] || !key) {
            return 0;
        }
        ++known_rows_;
        return categories_.add(is_textual(type) ? batch.text(row) : key_entry(*key)) + 1;
    };
    has_lost_texts_ ? append_hashes(batch) : ids_.append_each(batch.rows, id_of);
    if (categories_.size() > limits::categories) {
        give_up();
    }
}

void CategoryReader::merge(const CategoryReader& other) {
    for (std::size_t id = 0; id < other.categories_.size() && !too_many_; ++id) {
        categories_.add(other.categories_[id]);
    }
    known_rows_ += other.known_rows_;
    if (too_many_ || other.too_many_ || categories_.size() > limits::categories) {
        give_up();
    }
}

void CategoryReader::give_up() {
    too_many_ = true;
    free_storage(categories_);
    free_storage(ids_);
}

bool CategoryReader::is_nearly_unique() const {
    return is_identifier_ || are_nearly_unique(categories_.size(), known_rows_);
}

CodedColumn CategoryReader::finish() {
    CodedColumn column;
    Domain& domain = column.domain;
    domain.feature = feature_;
    column.ids = std::move(ids_);
    column.code_of_id.resize(categories_.size() + 1);

    const bool may_spell = feature_.ordered && feature_.type != Type::Enum;
    if (const auto spelled = may_spell ? type_spelled_by(categories_) : std::nullopt) {
        code_as(*spelled, column);
    } else {
        if (!feature_.ordered) {
            enum_labels_.clear();
        }
        for (const std::uint32_t id : categories_.sorted(feature_.type, enum_labels_)) {
            column.code_of_id[id + 1] = domain.levels++;
            domain.feature.categories.push_back(categories_.text(feature_.type, id));
        }
        domain.lowest_keys.resize(feature_.ordered ? domain.levels : 0);
        std::iota(domain.lowest_keys.begin(), domain.lowest_keys.end(), 0);
    }
    column.code_of_id[0] = domain.levels;
    free_storage(categories_);
    return column;
}

void CategoryReader::code_as(Type type, CodedColumn& column) const {
    Buffer<Key> keys;
    for (std::size_t id = 0; id < categories_.size(); ++id) {
        keys.push_back(parse_point(type, categories_[id]).value_or(Point{}).key);
    }
    Buffer<Key>& distinct = column.domain.lowest_keys;
    distinct = keys;
    std::sort(distinct.begin(), distinct.end());
    distinct.erase(std::unique(distinct.begin(), distinct.end()), distinct.end());
    for (std::size_t id = 0; id < keys.size(); ++id) {
        column.code_of_id[id + 1] =
            static_cast<Code>(std::ranges::lower_bound(distinct, keys[id]) - distinct.begin());
    }
    column.domain.levels = static_cast<Code>(distinct.size());
    column.domain.feature.type = type;
}

} // namespace dt
