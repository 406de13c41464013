// Decimal text as exact whole numbers, where a double would round.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace dt {

__extension__ using Int128 = __int128;

constexpr Int128 power_of_ten(int exponent) {
    Int128 power = 1;
    for (int i = 0; i < exponent; ++i) {
        power *= 10;
    }
    return power;
}

struct Decimal {
    static constexpr Int128 largest = power_of_ten(37); // anything larger reads as this

    Int128 floor = 0;
    bool exact = true;
};

// The number in `text`, such as "-1.5e3", times 10^places.
std::optional<Decimal> parse_decimal(std::string_view text, int places);

// Writes `scaled`, which must not be negative, divided by 10^places and without trailing zeros.
std::string decimal_text(Int128 scaled, int places);

} // namespace dt
