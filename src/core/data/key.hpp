// Ordered values as 64-bit keys that keep their type's order.
//
// An integer is itself, a boolean 0 or 1, a date its days since 2000-01-01, and any other time
// its microseconds. A floating value is its double's bits, rearranged to sort as integers.
#pragma once

#include <bit>
#include <compare>
#include <cstdint>
#include <limits>
#include <optional>

#include "core/data/type.hpp"

namespace dt {

using Key = std::int64_t;

// These also stand for the infinite dates, timestamps and intervals.
constexpr Key lowest_key = std::numeric_limits<Key>::min();
constexpr Key highest_key = std::numeric_limits<Key>::max();

constexpr Key flip_negative(std::int64_t bits) {
    return bits ^ ((bits >> 63) & highest_key);
}

// Adding zero turns -0 into 0.
constexpr Key key_of(double number) {
    return flip_negative(std::bit_cast<Key>(number + 0.0));
}
constexpr double number_of(Key key) {
    return std::bit_cast<double>(flip_negative(key));
}

// The key of a value as the host hands it over: a double's bits if floating. NaN has no key.
constexpr std::optional<Key> key_from_bits(Type type, std::int64_t bits) {
    if (!is_floating(type)) {
        return bits;
    }
    const auto number = std::bit_cast<double>(bits);
    return number == number ? std::optional(key_of(number)) : std::nullopt;
}

// For inner loops, has_key() and key_with() do the same without branches, given this mask.
constexpr Key magnitude_bits(Type type) {
    return is_floating(type) ? highest_key : 0;
}
constexpr bool has_key(Key magnitude, std::int64_t bits) {
    return (bits & magnitude) <= std::bit_cast<Key>(std::numeric_limits<double>::infinity());
}
constexpr Key key_with(Key magnitude, std::int64_t bits) {
    const Key key = bits ^ (bits >> 63 & magnitude);
    return key + (Key{key == -1} & magnitude); // -0 is 0
}

// A radix sort needs unsigned keys, and these keep the order.
constexpr std::uint64_t unsigned_key(Key key) {
    return static_cast<std::uint64_t>(key ^ lowest_key);
}

// A place on a column's scale. Only on an integer column can it lie between two keys: a threshold
// may be 77.5 and an input 70.2, and neither may be rounded.
struct Point {
    enum class Beyond : std::uint8_t { Nothing, UpToHalf, OverHalf };

    Key key = 0;
    Beyond beyond = Beyond::Nothing;

    // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 trips on the generated comparison with 0
    friend auto operator<=>(const Point&, const Point&) = default;
};

// A threshold halfway between two keys: at least `lower`, and strictly below `upper`.
Point midpoint(Type type, Key lower, Key upper);

} // namespace dt
