// Whether the rows that have an element differ in their target by more than chance would explain.
#pragma once

#include <optional>
#include <vector>

#include "core/base/decimal.hpp"
#include "core/data/dictionary.hpp"
#include "core/data/value.hpp"

namespace dt {

// A row's target, as a class if there are few, and as a number if it is one.
struct Observation {
    std::optional<std::uint8_t> label;
    std::int64_t number = 0; // on a scale that is logarithmic for large sizes
};

// The sums are whole numbers, and so the same in any order.
struct TargetSums {
    std::uint64_t rows = 0;
    Int128 total = 0;
    std::vector<std::pair<std::uint8_t, std::uint64_t>> classes; // only those that occur

    void add(const Observation& observation);
};

class Association {
public:
    // The value must be known. This counts its row among all.
    Observation observe(const Value& target);

    // Returns a lower bound on minus the logarithm of the p-value, by Chernoff's inequality for
    // classes and Bernstein's for numbers. Unlike a chi-squared test, they hold for rare elements.
    [[nodiscard]] double evidence(const TargetSums& some) const;

private:
    [[nodiscard]] double evidence_of_classes(const TargetSums& some) const;
    [[nodiscard]] double evidence_of_numbers(const TargetSums& some) const;

    static constexpr std::size_t most_classes = 200;

    Dictionary labels_;
    TargetSums all_;
    Int128 squares_ = 0;
    std::int64_t lowest_ = INT64_MAX;
    std::int64_t highest_ = INT64_MIN;
};

} // namespace dt
