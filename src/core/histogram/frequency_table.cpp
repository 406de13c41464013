#include "core/histogram/frequency_table.hpp"

#include <algorithm>

#include "core/base/error.hpp"
#include "core/base/limits.hpp"
#include "core/base/text.hpp"

namespace dt {
namespace {

constexpr Count most_counted = power_of_ten(18) * count_of_one;

std::string kind_text(std::optional<Type> value_type) {
    return value_type ? concat("a frequency table of ", type_name(*value_type)) : "class counts";
}

// Returns where each id stands in `order`.
Buffer<std::uint32_t> positions_in(std::span<const std::uint32_t> order) {
    Buffer<std::uint32_t> positions(order.size());
    for (std::uint32_t position = 0; position < order.size(); ++position) {
        positions[order[position]] = position;
    }
    return positions;
}

} // namespace

Count count_of(double weight) {
    const auto whole = static_cast<std::int64_t>(weight);
    if (static_cast<double>(whole) == weight) {
        return whole * count_of_one;
    }
    return parse_decimal(number_text(weight), count_places).value_or(Decimal{}).floor;
}

void FrequencyTable::add_row(const Value& value, const Value& label, Count count) {
    if (label.is_null || !key_from_bits(label.type, label.bits)) {
        return;
    }
    const std::optional<Key> key = key_from_bits(value.type, value.bits);
    std::optional<std::string_view> entry;
    if (!value.is_null && key) {
        entry = is_textual(value.type) ? value.text : key_entry(*key);
    }
    if (is_textual(label.type)) {
        add(entry, label.text, count);
    } else {
        add(entry, value_text(label), count);
    }
}

void FrequencyTable::add(std::optional<std::string_view> value, std::string_view label,
                         Count count) {
    if (count == 0) {
        return;
    }
    total_ += count;
    const Code value_id = value ? values_.add(*value) : unknown_value;
    const auto place = static_cast<Key>(std::uint64_t{value_id} << 32 | classes_.add(label));
    const std::uint32_t cell = cells_.add(key_entry(place));
    if (cell == counts_.size() || total_ > most_counted) {
        check_size();
        counts_.push_back(0);
    }
    counts_[cell] += count;
}

void FrequencyTable::check_size() const {
    if (total_ > most_counted) {
        throw Error(Fault::LimitExceeded, "the counts add up to more than the limit of 1e+18",
                    "Divide the weights by a constant.");
    }
    if (classes_.size() > limits::classes) {
        throw Error(Fault::LimitExceeded,
                    concat("there are more classes than the limit of ", limits::classes),
                    "Check that the class is not an identifier, or merge the rare classes.");
    }
    // A value's own entry costs about as much room as three counts.
    if (values_.size() * (classes_.size() + 3) > limits::frequency_cells) {
        throw Error(Fault::LimitExceeded,
                    concat("a frequency table of ", values_.size(), " values and ", classes_.size(),
                           " classes is larger than the limit of ", limits::frequency_cells,
                           " cells"),
                    "Round or group the values first, or use rank_features.");
    }
}

FrequencyTable::Cell FrequencyTable::cell_at(std::size_t cell) const {
    const auto place = static_cast<std::uint64_t>(entry_key(cells_[cell]));
    return {static_cast<Code>(place >> 32), static_cast<StatisticId>(place), counts_[cell]};
}

void FrequencyTable::merge(const FrequencyTable& other) {
    if (value_type_ != other.value_type_) {
        throw Error(
            Fault::WrongType,
            concat("cannot merge ", kind_text(value_type_), " with ", kind_text(other.value_type_)),
            "Merge the results of one aggregate over values of one type.");
    }
    // An enum only gains labels, so the longer list is the newer.
    if (std::pair(other.enum_labels_.size(), other.enum_labels_) >
        std::pair(enum_labels_.size(), enum_labels_)) {
        enum_labels_ = other.enum_labels_;
    }
    for (std::size_t cell = 0; cell < other.counts_.size(); ++cell) {
        const auto [value, label, count] = other.cell_at(cell);
        add(value == unknown_value ? std::nullopt : std::optional(other.values_[value]),
            other.classes_[label], count);
    }
}

FrequencyTable::Listing FrequencyTable::list() const {
    const Type type = value_type_.value_or(Type::Text);
    const Buffer<std::uint32_t> value_order = values_.sorted(type, enum_labels_);
    const Buffer<std::uint32_t> class_order = classes_.sorted(Type::Text);
    Listing listing{{}, {}, {}, total_};
    for (const std::uint32_t id : value_order) {
        listing.values.push_back(values_.text(type, id));
    }
    for (const std::uint32_t id : class_order) {
        listing.classes.emplace_back(classes_[id]);
    }

    const Buffer<std::uint32_t> value_ranks = positions_in(value_order);
    const Buffer<std::uint32_t> class_ranks = positions_in(class_order);
    for (std::size_t cell = 0; cell < counts_.size(); ++cell) {
        const auto [value, label, count] = cell_at(cell);
        listing.cells.push_back(
            {value == unknown_value ? value : value_ranks[value], class_ranks[label], count});
    }
    std::ranges::sort(listing.cells, {}, [](const Cell& c) { return std::pair(c.value, c.label); });
    return listing;
}

} // namespace dt
