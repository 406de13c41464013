// The state of the SQL aggregates: counts by value and class, as users spell them.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/base/decimal.hpp"
#include "core/data/dictionary.hpp"
#include "core/data/value.hpp"
#include "core/histogram/histogram.hpp"

namespace dt {

// A weight in decimal fixed point. jsonb keeps decimals exactly, so stored tables too add up to
// the same result in any order.
using Count = Int128;
constexpr int count_places = 18;
constexpr Count count_of_one = power_of_ten(count_places);

// Takes a weight that has passed check_weight().
Count count_of(double weight);

class FrequencyTable {
public:
    // Without a value type it holds class counts only, as the counts of the unknown value.
    explicit FrequencyTable(std::optional<Type> value_type,
                            std::vector<std::string> enum_labels = {})
        : value_type_(value_type), enum_labels_(std::move(enum_labels)) {}

    void add_row(const Value& value, const Value& label, Count count);
    void merge(const FrequencyTable& other);

    // `value` is a Dictionary entry, or nothing for the unknown.
    void add(std::optional<std::string_view> value, std::string_view label, Count count);

    [[nodiscard]] std::optional<Type> value_type() const { return value_type_; }
    [[nodiscard]] const std::vector<std::string>& enum_labels() const { return enum_labels_; }

    struct Cell {
        Code value;
        StatisticId label;
        Count count;
    };

    // Values are in their type's order, classes in bytewise order, and cells by value, then class.
    struct Listing {
        std::vector<std::string> values;
        std::vector<std::string> classes;
        Buffer<Cell> cells;
        Count total = 0;
    };
    [[nodiscard]] Listing list() const;

private:
    [[nodiscard]] Cell cell_at(std::size_t cell) const;
    void check_size() const;

    std::optional<Type> value_type_;
    std::vector<std::string> enum_labels_;
    Dictionary values_;
    Dictionary classes_;
    Dictionary cells_; // each key is value id << 32 | class id
    Buffer<Count> counts_;
    Count total_ = 0;
};

} // namespace dt
