#include "core/base/decimal.hpp"

#include <algorithm>
#include <charconv>
#include <cstdint>

namespace dt {
namespace {

// Removes a leading sign, and returns whether it was a minus.
bool take_sign(std::string_view& text) {
    const bool negative = text.starts_with('-');
    if (negative || text.starts_with('+')) {
        text.remove_prefix(1);
    }
    return negative;
}

std::optional<std::int64_t> parse_exponent(std::string_view text) {
    const bool negative = take_sign(text);
    std::uint32_t size = UINT32_MAX; // from_chars leaves this in place on an overflow
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), size);
    if (error == std::errc::invalid_argument || end != text.data() + text.size()) {
        return std::nullopt;
    }
    return negative ? -std::int64_t{size} : std::int64_t{size};
}

} // namespace

std::optional<Decimal> parse_decimal(std::string_view text, int places) {
    const bool negative = take_sign(text);
    const std::string_view digits = text.substr(0, text.find_first_of("eE"));
    const auto exponent =
        digits.size() == text.size() ? 0 : parse_exponent(text.substr(digits.size() + 1));
    const std::size_t point = std::min(digits.find('.'), digits.size());
    if (!exponent || digits.empty() || digits == ".") {
        return std::nullopt;
    }

    Decimal number;
    std::int64_t wanted = static_cast<std::int64_t>(point) + *exponent + places;
    for (std::size_t i = 0; i < digits.size(); ++i) {
        if (i == point) {
            continue;
        }
        const int digit = digits[i] - '0';
        if (digit < 0 || digit > 9) {
            return std::nullopt;
        }
        if (wanted-- > 0) {
            number.floor = std::min(number.floor * 10 + digit, Decimal::largest);
        } else if (digit != 0) {
            number.exact = false;
        }
    }
    for (; wanted > 0 && number.floor != 0 && number.floor < Decimal::largest; --wanted) {
        number.floor = std::min(number.floor * 10, Decimal::largest);
    }
    if (negative) {
        number.floor = -number.floor - (number.exact ? 0 : 1);
    }
    return number;
}

std::string decimal_text(Int128 scaled, int places) {
    std::string reversed;
    for (int place = -places; scaled != 0 || place <= 0; ++place, scaled /= 10) {
        const auto digit = static_cast<char>('0' + scaled % 10);
        if (place == 0 && !reversed.empty()) {
            reversed += '.';
        }
        if (place >= 0 || digit != '0' || !reversed.empty()) {
            reversed += digit;
        }
    }
    return {reversed.rbegin(), reversed.rend()};
}

} // namespace dt
